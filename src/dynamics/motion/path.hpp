#pragma once

#include <carom/pair_finder.hpp>

#include "dynamics/physics.hpp"

namespace carom::detail {

/// A stretch of time that the continuous solver takes in one go: a step, or a part of one.
struct Part {
  Physics physics;
  float duration;
  /// That of the whole step.
  float dt;
  /// No reach may be larger, or a pair could meet in two periodic images.
  float largest_reach;
  /// The shares of the step that are done at its start and its end.
  float from = 0;
  float to = 1;

  /// A time in the part, as one in the step and as a share of that.
  [[nodiscard]] double in_step(double time) const { return double{from} * double{dt} + time; }
  [[nodiscard]] float share_at(float time) const {
    const float share = from + (to - from) * (time / duration);
    return time < duration && share < to ? share : to;
  }
};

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
