#pragma once

// The grid knows only circles. These stand in for shapes there.

#include <cstdint>

#include "geometry/convex.hpp"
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
  std::uint32_t index : 31;
  /// One circle fits it poorly.
  bool is_long : 1;
};

/// Its ends are one point, unless the shape is long and thin.
Capsule capsule_around(const Convex& hull);
/// What the shape passes over as it moves.
Capsule capsule_around(const Convex& hull, Vec2d motion);

/// With room for the rounding of its centre, and of tests in float32.
Ball ball_around(const Capsule& capsule);

Cover cover_of(const Shape& shape, std::uint32_t index);

}  // namespace carom::detail::space
