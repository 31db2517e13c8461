#pragma once

// The grid knows only circles. These stand in for shapes there.

#include <cstdint>

#include "geometry/pieces.hpp"
#include "grid/circles.hpp"

namespace carom::detail::space {

using namespace geometry;

/// All that lies within `radius` of a line.
struct Tube {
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
Tube tube_around(const Convex& hull);
/// What the shape passes over as it moves.
Tube tube_around(const Convex& hull, Vec2d motion);

/// With room for the rounding of tests in float32.
inline float with_margin(float radius) { return radius * (1 + 0x1p-18F) + smallest_radius; }

/// Also with room for the rounding of its centre.
inline Ball ball_around(const Tube& tube) {
  const Vec2d middle = (tube.from + tube.to) / 2;
  const Vec2 centre = narrowed(middle);
  const Vec2d error = widened(centre) - middle;
  const double radius =
      length(tube.to - tube.from) / 2 + tube.radius + (std::abs(error.x) + std::abs(error.y));
  return {centre.x, centre.y, with_margin(static_cast<float>(radius))};
}

inline Cover cover_of(const Shape& shape, std::uint32_t index) {
  if (const auto* const circle = std::get_if<Circle>(&shape)) {
    return {{circle->centre.x, circle->centre.y, with_margin(circle->radius)}, 2 * index};
  }
  const Tube tube = tube_around(hull_of(shape));
  return {ball_around(tube), 2 * index + (tube.from == tube.to ? 0 : 1)};
}

}  // namespace carom::detail::space
