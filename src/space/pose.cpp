#include "space/pose.hpp"

#include "geometry/angles.hpp"
#include "geometry/arc.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"

namespace carom::detail::geometry {

Vec2d pivot_of(const Collider& collider) {
  if (collider.pivot) return widened(*collider.pivot);
  if (const auto* const arc = std::get_if<Arc>(&collider.shape)) return widened(arc->centre);
  if (const auto* const circle = std::get_if<Circle>(&collider.shape))
    return widened(circle->centre);
  return hull_of(collider.shape).bounds().centre();
}

Vec2d offset_of(const Oscillation& oscillation) {
  return widened(oscillation.amplitude) * direction_of(oscillation.phase).y;
}

Shape posed_copy(const Collider& collider) {
  if (!is_posed(collider)) return collider.shape;
  const bool turns = collider.angle != 0 || collider.angular_velocity != 0;
  const bool has_corners =
      std::holds_alternative<Rect>(collider.shape) && !hull_of(collider.shape).is_empty();
  Shape posed = turns && has_corners ? Polygon{std::vector<Vec2>(4)} : collider.shape;
  pose(collider, posed);
  return posed;
}

// NOLINTNEXTLINE(bugprone-exception-escape): each assignment fits what is there.
void pose(const Collider& collider, Shape& posed) noexcept {
  if (posed.index() == collider.shape.index()) {
    posed = collider.shape;
  } else {
    const Convex box = hull_of(collider.shape);
    for (std::uint32_t at = 0; at < 4; ++at)
      std::get<Polygon>(posed).points[at] = narrowed(box.corner(at));
  }
  const Vec2d pivot = pivot_of(collider);
  const Vec2d offset = offset_of(collider.oscillation);
  const Vec2d turn = direction_of(collider.angle);
  move_points(posed, [&](Vec2 point) {
    return narrowed(
        (collider.angle == 0 ? widened(point) : pivot + rotated(widened(point) - pivot, turn)) +
        offset);
  });
  if (auto* const arc = std::get_if<Arc>(&posed); arc != nullptr && angle_of(*arc) < full_turn) {
    arc->from += collider.angle;
    arc->to += collider.angle;
  }
}

}  // namespace carom::detail::geometry
