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
  float spin;

  [[nodiscard]] Vec2 at(float time, Vec2 gravity) const {
    return Vec2{x, y} + (Vec2{vx, vy} + gravity * (time / 2)) * time;
  }
};

/// A hit comes at least this share of the part after the last hits of its disks: the shortest time
/// that float32 resolves throughout. So even along a chain that touches, a cause precedes its
/// effect, and the order of time is one that all tiles agree on.
inline constexpr float tick = 0x1p-23F;

/// When two disks would meet, if neither met another first.
struct PairHit {
  float time;
  Pair rows;
};

/// A hit that is predicted: on another disk, an obstacle or a wall.
struct Prediction {
  /// In `other`, the first plus an index is an obstacle. The second plus 0 to 3 is a wall: low
  /// before high, and x before y.
  static constexpr std::uint32_t first_obstacle = 1U << 31U;
  static constexpr std::uint32_t first_wall = ~0U - 3;

  float time;
  std::uint32_t row;
  std::uint32_t other;
  /// The batch after which it was made. It is stale once a later one has changed either path.
  std::uint32_t batch;

  [[nodiscard]] bool is_static() const { return other >= first_obstacle; }
};

}  // namespace carom::detail
