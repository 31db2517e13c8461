#pragma once

// The four sides of the box are numbered low before high, and x before y.

#include <algorithm>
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

/// The nearest place for a centre at which its disk is clear of the walls.
inline Vec2d within_walls(const Physics& physics, Vec2d centre, double radius) {
  const auto confine = [&](const Axis& axis, double along) {
    if (axis.boundary != Boundary::walls) return along;
    return std::min(std::max(along, radius), double{axis.extent} - radius);
  };
  return {confine(physics.x, centre.x), confine(physics.y, centre.y)};
}

/// For a normal of one.
inline std::uint32_t side_of_wall(Vec2 normal) {
  return (normal.x != 0 ? 0U : 2U) + (normal.x + normal.y > 0 ? 0U : 1U);
}

/// Negative beyond it.
inline double distance_to_wall(const Physics& physics, std::uint32_t side, Vec2d point) {
  const double along = side < 2 ? point.x : point.y;
  return side % 2 == 0 ? along : double{(side < 2 ? physics.x : physics.y).extent} - along;
}

}  // namespace carom::detail
