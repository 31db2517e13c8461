#pragma once

// The grid knows only circles. These stand in for shapes there.

#include <cstdint>

#include "geometry/pieces.hpp"
#include "grid/circles.hpp"

namespace carom::detail::space {

using namespace geometry;

/// All that lies within `radius` of a line.
struct Capsule {
  Vec2d from;
  Vec2d to;
  double radius;
};

/// A circle around a collider, or around a stretch of one.
struct Cover {
  Ball ball;
  /// The collider's index times 2, and 1 more if it is long: if one circle fits it poorly.
  std::uint32_t tag;

  [[nodiscard]] std::uint32_t index() const { return tag / 2; }
  [[nodiscard]] bool is_long() const { return tag % 2 != 0; }
};

/// Its ends are one point, unless the shape is long and thin.
Capsule capsule_around(const Convex& hull);
/// What the shape passes over as it moves.
Capsule capsule_around(const Convex& hull, Vec2d motion);

/// With room for the rounding of tests in float32.
inline float with_margin(float radius) { return radius * (1 + 0x1p-18F) + smallest_radius; }

/// Also with room for the rounding of its centre.
inline Ball ball_around(const Capsule& capsule) {
  const Vec2d middle = (capsule.from + capsule.to) / 2;
  const Vec2 centre = narrowed(middle);
  const Vec2d error = widened(centre) - middle;
  const double radius = length(capsule.to - capsule.from) / 2 + capsule.radius +
                        (std::abs(error.x) + std::abs(error.y));
  return {centre.x, centre.y, with_margin(static_cast<float>(radius))};
}

inline Cover cover_of(const Shape& shape, std::uint32_t index) {
  if (const auto* const circle = std::get_if<Circle>(&shape)) {
    return {{circle->centre.x, circle->centre.y, with_margin(circle->radius)}, 2 * index};
  }
  const Capsule capsule = capsule_around(hull_of(shape));
  return {ball_around(capsule), 2 * index + (capsule.from == capsule.to ? 0 : 1)};
}

}  // namespace carom::detail::space
