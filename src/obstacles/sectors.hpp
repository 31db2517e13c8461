#pragma once
// A disk may touch one obstacle in several places: in a hollow of a mask, or between two periodic
// images. The *sectors* that their normals point into tell those contacts apart.

#include <cmath>
#include <cstdint>

#include <carom/vec2.hpp>

namespace carom::detail {

inline constexpr std::uint32_t sectors = 32;

/// They count from +x toward +y, and cut the square |x| + |y| = 1 into equal lengths.
inline std::uint32_t sector_of(Vec2d normal) {
  const double along = normal.x / (std::abs(normal.x) + std::abs(normal.y));
  const double quarters = normal.y >= 0 ? 1 - along : 3 + along;
  return static_cast<std::uint32_t>(quarters * sectors / 4) % sectors;
}

/// Whether the normal points into that sector, or one next to it.
inline bool points_near(Vec2d normal, std::uint32_t sector) {
  return (sector_of(normal) - sector + 1) % sectors <= 2;
}

}  // namespace carom::detail
