#include "space/cover.hpp"

namespace carom::detail::space {
namespace {

/// A box is long if it is this many times as long as it is thick.
constexpr double long_aspect = 4;

}  // namespace

Tube tube_around(const Convex& hull) {
  if (hull.kind != Convex::Kind::box && hull.is_plain()) return {hull.from, hull.to, hull.radius};
  const Box bounds = hull.bounds();
  const Vec2d centre = bounds.centre();
  const Vec2d half = bounds.size() / 2;
  if (half.x > long_aspect * half.y)
    return {{bounds.low.x, centre.y}, {bounds.high.x, centre.y}, half.y};
  if (half.y > long_aspect * half.x)
    return {{centre.x, bounds.low.y}, {centre.x, bounds.high.y}, half.x};
  return {centre, centre, length(half)};
}

Tube tube_around(const Convex& hull, Vec2d motion) {
  if (!hull.is_plain()) return tube_around(Convex::of(hull.bounds()), motion);
  const Vec2d centre = (hull.from + hull.to) / 2;
  return {centre, centre + motion, length(hull.to - hull.from) / 2 + hull.radius};
}

}  // namespace carom::detail::space
