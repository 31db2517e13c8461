#pragma once

// For a disk whose centre is inside a fixed obstacle. It has no side to keep to, and the shortest
// way out of one tile leads into the next.

#include <optional>

#include "motion/physics.hpp"
#include "obstacles/nearby.hpp"

namespace carom::detail {

/// A disk at one time in the step.
struct DiskAt {
  Vec2d centre;
  double radius;
  Kind kind;
  double time;
};

/// How far the disk is in an obstacle. One-way ones do not count.
double depth_of(const DiskAt& disk, bool with_moving, Nearby& nearby);

/// The normal at the nearest side of a fixed obstacle that the centre is in, if there is any.
std::optional<Vec2d> find_burial(const DiskAt& disk, Nearby& nearby);

/// The shortest straight way to a place with room, along that normal or an axis. If it can, it
/// crosses nothing else.
std::optional<Vec2d> find_way_out(const DiskAt& disk, Vec2d normal, const Physics& physics,
                                  Nearby& nearby);

}  // namespace carom::detail
