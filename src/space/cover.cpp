#include "space/cover.hpp"

namespace carom::detail::space {
namespace {

/// A box is long if it is this many times as long as it is thick.
constexpr double long_aspect = 4;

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

}  // namespace carom::detail::space
