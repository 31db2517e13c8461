#pragma once

// How each type lies in a snapshot. Users keep snapshots, so a type with plain fields never
// changes, and one with sections only gains tags. The solver's cache alone is free: see
// `cache_layout`.

#include <carom/world.hpp>

#include "disks/fields.hpp"
#include "disks/links.hpp"
#include "events/overlaps.hpp"
#include "events/touches.hpp"
#include "platform/id_pool.hpp"
#include "platform/sections.hpp"
#include "space/change_tracker.hpp"
#include "space/fields.hpp"
#include "step/continuous_solver.hpp"
#include "world/fields.hpp"
#include "world/sources.hpp"

namespace carom::detail {

void fields(auto& archive, Either<Vec2> auto& vector) { archive(vector.x, vector.y); }
void fields(auto& archive, Either<Circle> auto& circle) { archive(circle.centre, circle.radius); }
void fields(auto& archive, Either<Segment> auto& segment) { archive(segment.start, segment.end); }
void fields(auto& archive, Either<Rect> auto& rect) {
  archive(rect.x, rect.y, rect.width, rect.height);
}

void fields(auto& archive, Either<Capsule> auto& capsule) {
  archive(capsule.start, capsule.end, capsule.radius);
}
void fields(auto& archive, Either<Polygon> auto& polygon) { archive(polygon.points); }
void fields(auto& archive, Either<Arc> auto& arc) {
  archive(arc.centre, arc.radius, arc.from, arc.to);
}
void fields(auto& archive, Either<Oscillation> auto& own) {
  archive(own.amplitude, own.frequency, own.phase);
}
void fields(auto& archive, Either<space::ChangeTracker::Dig> auto& dig) {
  archive(dig.index, dig.pixels.low.x, dig.pixels.low.y, dig.pixels.high.x, dig.pixels.high.y);
}
void fields(auto& archive, Either<space::ChangeTracker::Ride> auto& ride) {
  archive(ride.rider.index, ride.rider.generation, ride.ground.index, ride.ground.generation,
          ride.foot, ride.layers, ride.followed);
}

void fields(auto& archive, Either<Boundaries> auto& axes) { archive(axes.x, axes.y); }

void fields(auto& archive, Either<WallTemperatures> auto& walls) {
  archive(walls.low_x, walls.high_x, walls.low_y, walls.high_y);
}
void fields(auto& archive, Either<Uniform> auto& range) { archive(range.min, range.max); }
void fields(auto& archive, Either<Feed> auto& feed) { archive(feed.due, feed.count); }
void fields(auto& archive, Either<PressureGauge> auto& gauge) {
  archive(gauge.hits, gauge.time, gauge.integral);
}

void fields(auto& archive, Either<Source> auto& source) { sections_of(archive, source); }
void fields(auto& archive, Either<MaterialPair> auto& pair) { sections_of(archive, pair); }
void fields(auto& archive, Either<WorldOptions> auto& options) { sections_of(archive, options); }
void fields(auto& archive, Either<SpaceOptions> auto& options) { sections_of(archive, options); }

void fields(auto& archive, Either<IdBook> auto& book) { archive(book.generations, book.free); }

void fields(auto& archive, Either<Kind> auto& kind) {
  sections(archive, [&](auto& section) {
    for_each_kind_field([&](const auto& field) { section(field.name, kind.*field.use); });
  });
}
void fields(auto& archive, Either<Kinds::Numbering> auto& numbering) {
  archive(numbering.kinds, numbering.free);
}

void fields(auto& archive, Either<Columns> auto& disks) {
  sections(archive, [&](auto& section) {
    constexpr bool is_loading = std::same_as<decltype(section), SectionLoader&>;
    if constexpr (is_loading) {
      for_each_possible_column([&](const auto& column) {
        if (!column.is_in(disks) && section.has(column.name)) disks.has.*column.is_there = true;
      });
    }
    for_each_possible_column([&](const auto& column) {
      if (is_loading ? column.is_in(disks) : column.is_worth_keeping(disks))
        section(column.name, disks.*column.values);
    });
  });
}

void fields(auto& archive, Either<StoredLink> auto& link) {
  archive(link.disks[0], link.disks[1], link.min_length, link.max_length, link.stiffness,
          link.damping, link.break_force, link.force);
}

void fields(auto& archive, Either<space::ChangeTracker::Change> auto& change) {
  archive(change.index, change.carried);
}

void fields(auto& archive, Either<Party> auto& party) {
  archive(party.particle.index, party.particle.generation, party.obstacle.index,
          party.obstacle.generation, party.layer);
}

void fields(auto& archive, Either<OpenOverlap> auto& open) {
  archive(open.a, open.b, open.a_is_sensor, open.b_is_sensor, open.is_at_end, open.last_point);
}

void fields(auto& archive, Either<OpenTouch> auto& open) {
  archive(open.first, open.second, open.side);
}

/// Raise it whenever the fields below, or their meanings, change. A cache with another number is
/// dropped, which changes only the bits of later steps.
inline constexpr std::uint32_t cache_layout = 5;

void fields(auto& archive, Either<ContactMemory::Disk> auto& disk) {
  archive(disk.index, disk.load, disk.lingering, disk.stiffness_time, disk.calm_time,
          disk.calm_speed, disk.rebound_time, disk.virial, disk.speed_square, disk.in_heap,
          disk.lead, disk.has_lead);
}

/// All but the forces, which belong to the world: see contact_forces.hpp.
void fields(auto& archive, Either<ContinuousSolver::Cache> auto& cache) {
  auto& [hints, memory, forgotten] = cache;
  archive(hints.parts_per_time, hints.common_bound, memory.disks, memory.collapsed, forgotten);
}

}  // namespace carom::detail
