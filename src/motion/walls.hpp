#pragma once

// The four sides of the box are numbered low before high, and x before y.

#include <array>
#include <cstdint>

#include "motion/physics.hpp"

namespace carom::detail {

inline bool has_wall(const Physics& physics, std::uint32_t side) {
  return (side < 2 ? physics.x : physics.y).boundary == Boundary::walls;
}

/// It points into the box.
inline Vec2 normal_of_wall(std::uint32_t side) {
  constexpr std::array<Vec2, 4> normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  return normals[side];
}

/// Negative beyond it.
inline double distance_to_wall(const Physics& physics, std::uint32_t side, Vec2d point) {
  const double along = side < 2 ? point.x : point.y;
  return side % 2 == 0 ? along : double{(side < 2 ? physics.x : physics.y).extent} - along;
}

}  // namespace carom::detail
