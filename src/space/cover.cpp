#include "space/cover.hpp"

#include "geometry/pieces.hpp"

namespace carom::detail::space {
namespace {

/// A box is long if it is this many times as long as it is thick.
constexpr double long_aspect = 4;

constexpr float rounding_margin = 1 + 0x1p-18F;

}  // namespace

Capsule capsule_around(const Convex& hull) {
  if (hull.kind != Convex::Kind::box) return {hull.from, hull.to, hull.radius};
  const Vec2d centre = hull.bounds().centre();
  const Vec2d half = hull.bounds().size() / 2;
  if (half.x > long_aspect * half.y)
    return {{hull.from.x, centre.y}, {hull.to.x, centre.y}, half.y};
  if (half.y > long_aspect * half.x)
    return {{centre.x, hull.from.y}, {centre.x, hull.to.y}, half.x};
  return {centre, centre, length(half)};
}

Capsule capsule_around(const Convex& hull, Vec2d motion) {
  const Vec2d centre = (hull.from + hull.to) / 2;
  return {centre, centre + motion, length(hull.to - hull.from) / 2 + hull.radius};
}

Ball ball_around(const Capsule& capsule) {
  const Vec2d middle = (capsule.from + capsule.to) / 2;
  const Vec2 centre = narrowed(middle);
  const Vec2d error = widened(centre) - middle;
  const double radius = length(capsule.to - capsule.from) / 2 + capsule.radius +
                        (std::abs(error.x) + std::abs(error.y));
  return {centre.x, centre.y, static_cast<float>(radius) * rounding_margin + smallest_radius};
}

Cover cover_of(const Shape& shape, std::uint32_t index) {
  constexpr std::uint32_t index_bits = 0x7fff'ffffU;
  if (const auto* const circle = std::get_if<Circle>(&shape)) {
    const float radius = circle->radius * rounding_margin + smallest_radius;
    return {{circle->centre.x, circle->centre.y, radius}, index & index_bits, false};
  }
  const Capsule capsule = capsule_around(hull_of(shape));
  return {ball_around(capsule), index & index_bits, capsule.from != capsule.to};
}

}  // namespace carom::detail::space
