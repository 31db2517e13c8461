#pragma once

#include <cstdint>

#include <carom/pair_finder.hpp>
#include <carom/vec2.hpp>

namespace carom::detail {

/// A disk's way through a part. At time t it is at
///
///     (x, y) + (vx, vy) t + gravity t² / 2.
///
/// A hit rewrites the path as if the disk had had its new velocity all along. Gravity moves all
/// disks alike, so between disks it is left out, and their paths are straight.
struct alignas(32) Path {
  float x;
  float y;
  float vx;
  float vy;

  float radius;
  float mass;
  /// The time of its last hit, from which the path is true.
  float since;
  /// The key of the cell in which lookups find it, or `no_key` for a stray.
  std::int32_t key;

  [[nodiscard]] Vec2 at(float time, Vec2 gravity) const {
    return Vec2{x, y} + (Vec2{vx, vy} + gravity * (time / 2)) * time;
  }
};

/// A hit that is foreseen, between two rows. With `a == b`, it is against a wall or an obstacle.
struct Hit {
  /// In place of a time: the two need a lasting contact, as they begin the part stuck in each
  /// other, or the disk settles on a wall.
  static constexpr float stuck = -1;

  float time;
  Pair rows;
  /// How long the smaller disk takes to move by its diameter, at the speed at which the two meet.
  float crossing;
};

}  // namespace carom::detail
