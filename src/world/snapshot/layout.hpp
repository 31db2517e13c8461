#pragma once

// How each type lies in a snapshot. Users keep snapshots, so a type with plain fields never
// changes, and one with sections only gains tags. The solver's cache alone is free: see
// `cache_layout`.

#include <carom/world.hpp>

#include "disks/columns.hpp"
#include "events/overlaps.hpp"
#include "events/touches.hpp"
#include "platform/id_pool.hpp"
#include "platform/sections.hpp"
#include "space/change_tracker.hpp"
#include "step/continuous_solver.hpp"

namespace carom::detail {

void fields(auto& archive, Either<Vec2> auto& vector) { archive(vector.x, vector.y); }
void fields(auto& archive, Either<Circle> auto& circle) { archive(circle.centre, circle.radius); }
void fields(auto& archive, Either<Segment> auto& segment) { archive(segment.start, segment.end); }
void fields(auto& archive, Either<Rect> auto& rect) {
  archive(rect.x, rect.y, rect.width, rect.height);
}

void fields(auto& archive, Either<Boundary> auto& one) { archive.choice(one, Boundary::periodic); }
void fields(auto& archive, Either<Solver> auto& one) { archive.choice(one, Solver::continuous); }
void fields(auto& archive, Either<Broadphase> auto& one) { archive.choice(one, Broadphase::brute); }
void fields(auto& archive, Either<Touching> auto& one) { archive.choice(one, Touching::counts); }

void fields(auto& archive, Either<MaterialPair> auto& pair) {
  sections(archive, [&](auto& section) {
    section("between", pair.between[0], pair.between[1]);
    section("restitution", pair.restitution);
    section("friction", pair.friction);
  });
}

/// `threads` and `simd` belong to the machine, here and for a space.
void fields(auto& archive, Either<WorldOptions> auto& options) {
  sections(archive, [&](auto& section) {
    section("size", options.size);
    section("boundary", options.boundary.x, options.boundary.y);
    section("gravity", options.gravity);
    section("restitution", options.restitution);
    section("wall_restitution", options.wall_restitution);
    section("friction", options.friction);
    section("drag", options.drag);
    section("solver", options.solver);
    section("material_pairs", options.material_pairs);
    section("wall_material", options.wall_material);
    section("material_names", options.material_names);
    section("report_hits", options.report_hits);
    section("report_sensors", options.report_sensors);
    section("broadphase", options.broadphase);
    section("max_pairs", options.max_pairs);
    section("sleep", options.sleep);
    section("max_substeps", options.max_substeps);
  });
}

void fields(auto& archive, Either<SpaceOptions> auto& options) {
  sections(archive, [&](auto& section) {
    section("touching", options.touching);
    section("cell_size", options.cell_size);
    section("max_pairs", options.max_pairs);
  });
}

void fields(auto& archive, Either<IdBook> auto& book) { archive(book.generations, book.free); }

void fields(auto& archive, Either<Kind> auto& kind) {
  archive(kind.layer, kind.collides_with, kind.sensor, kind.removed_on_hit);
}
void fields(auto& archive, Either<Kinds::Numbering> auto& numbering) {
  archive(numbering.kinds, numbering.free);
}

void fields(auto& archive, Either<Columns> auto& disks) {
  sections(archive, [&](auto& section) {
    if constexpr (std::same_as<decltype(section), SectionLoader&>) {
      disks.has = {.wraps = section.has("wraps_x"),
                   .spin = section.has("spin"),
                   .material = section.has("material"),
                   .tag = section.has("kind")};
    }
    for_each_named_column([&](const char* name, auto& column) { section(name, column); }, disks);
  });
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
inline constexpr std::uint32_t cache_layout = 2;

void fields(auto& archive, Either<ContactMemory::Disk> auto& disk) {
  archive(disk.index, disk.load, disk.lingering, disk.stiffness_time, disk.calm_time,
          disk.calm_speed, disk.virial, disk.speed_square, disk.in_heap);
}

/// All but the forces, which belong to the world: see contact_forces.hpp.
void fields(auto& archive, Either<ContinuousSolver::Cache> auto& cache) {
  auto& [hints, memory, forgotten] = cache;
  archive(hints.parts_per_time, hints.common_bound, memory.disks, memory.collapsed, forgotten);
}

}  // namespace carom::detail
