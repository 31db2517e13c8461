// These are not inline, so that a caller's compiler flags cannot change their bits.

#include <carom/vec2.hpp>

#include "geometry/convex.hpp"

namespace carom {

namespace wide = detail::geometry;

float dot(Vec2 a, Vec2 b) {
  return static_cast<float>(wide::dot(wide::widened(a), wide::widened(b)));
}

float length(Vec2 vector) { return static_cast<float>(wide::length(wide::widened(vector))); }

Vec2 normalized(Vec2 vector) {
  return vector == Vec2{} ? vector : wide::narrowed(wide::unit(wide::widened(vector)));
}

}  // namespace carom
