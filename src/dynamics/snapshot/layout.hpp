#pragma once

// The fields of each type in a snapshot, in order. Users keep snapshots: a change here takes a new
// format version, and the old layout must still be read.

#include <functional>

#include <carom/world.hpp>

#include "dynamics/continuous/continuous_solver.hpp"
#include "dynamics/disks/columns.hpp"
#include "dynamics/events/overlaps.hpp"
#include "dynamics/snapshot/archive.hpp"
#include "platform/id_pool.hpp"
#include "space/lease.hpp"

namespace carom::detail {

void fields(auto& archive, Either<Vec2> auto& vector) { archive(vector.x, vector.y); }
void fields(auto& archive, Either<Circle> auto& circle) { archive(circle.centre, circle.radius); }
void fields(auto& archive, Either<Segment> auto& segment) { archive(segment.start, segment.end); }
void fields(auto& archive, Either<Rect> auto& rect) {
  archive(rect.x, rect.y, rect.width, rect.height);
}

void fields(auto& archive, Either<MaterialPair> auto& pair) {
  archive(pair.between[0], pair.between[1], pair.restitution, pair.friction);
}

/// `threads` and `simd` belong to the machine, here and for a space.
void fields(auto& archive, Either<WorldOptions> auto& options) {
  archive(options.size);
  archive.choice(options.boundary.x, Boundary::periodic);
  archive.choice(options.boundary.y, Boundary::periodic);
  archive(options.gravity, options.restitution, options.wall_restitution, options.friction,
          options.drag);
  archive.choice(options.solver, Solver::continuous);
  archive(options.material_pairs, options.wall_material, options.material_names,
          options.report_hits, options.report_sensors);
  archive.choice(options.broadphase, Broadphase::brute);
  archive(options.max_pairs);
}

void fields(auto& archive, Either<SpaceOptions> auto& options) {
  archive.choice(options.touching, Touching::counts);
  archive(options.cell_size, options.max_pairs);
}

void fields(auto& archive, Either<IdBook> auto& book) { archive(book.generations, book.free); }

void fields(auto& archive, Either<Kind> auto& kind) {
  archive(kind.layer, kind.collides_with, kind.sensor, kind.removed_on_hit);
}
void fields(auto& archive, Either<Kinds::Numbering> auto& numbering) {
  archive(numbering.kinds, numbering.free);
}

void fields(auto& archive, Either<Columns> auto& disks) {
  archive(disks.has.wraps, disks.has.spin, disks.has.material, disks.has.tag);
  for_each_column(std::ref(archive), disks);
}

void fields(auto& archive, Either<ContactMemory::Disk> auto& disk) {
  archive(disk.index, disk.load, disk.lingering);
}

void fields(auto& archive, Either<ContactMemory::Forces> auto& forces) {
  auto count = static_cast<std::uint8_t>(forces.count());
  archive.choice(count, std::uint8_t{ContactMemory::most_forces});
  for (std::size_t at = 0; at < count; ++at) {
    archive(forces.partner[at], forces.force[at + 1].push, forces.force[at + 1].rub);
  }
}

void fields(auto& archive, Either<ContinuousSolver::Legacy> auto& legacy) {
  auto& [hints, memory, forgotten] = legacy;
  archive(hints.parts_per_time, hints.common_reach);
  archive(memory.disks, memory.forces, memory.recruits, forgotten);
  auto& pace = memory.pace;
  archive(pace.stiffness_time, pace.slack_steps, pace.overloaded_steps, pace.is_reversed);
  archive(memory.strain.worst, memory.strain.mean, memory.squeeze.speed, memory.squeeze.steps_left);
}

void fields(auto& archive, Either<space::Lease::Change> auto& change) {
  archive(change.index, change.carried);
}

void fields(auto& archive, Either<Party> auto& party) {
  archive(party.particle.index, party.particle.generation, party.obstacle.index,
          party.obstacle.generation, party.layer);
}

void fields(auto& archive, Either<OpenOverlap> auto& open) {
  archive(open.a, open.b, open.a_is_sensor, open.b_is_sensor, open.is_at_end, open.last_point);
}

}  // namespace carom::detail
