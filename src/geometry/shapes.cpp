#include "geometry/shapes.hpp"

#include "geometry/checks.hpp"
#include "geometry/mask_shapes.hpp"
#include "geometry/pieces.hpp"

namespace carom::detail::geometry {
namespace {

bool has_mask(const Shape& a, const Shape& b) {
  return std::holds_alternative<PlacedMask>(a) || std::holds_alternative<PlacedMask>(b);
}

/// The two must overlap.
Contact contact_of_shapes(const Shape& a, const Shape& b) {
  const Push push = has_mask(a, b) ? contact_with_mask(a, b) : contact(hull_of(a), hull_of(b));
  return {narrowed(push.normal), static_cast<float>(std::max(0.0, push.depth)),
          narrowed(push.point)};
}

}  // namespace

bool shapes_overlap(const Shape& a, const Shape& b, Touching touching) {
  const Convex hull_a = hull_of(a);
  const Convex hull_b = hull_of(b);
  if (hull_a.is_empty() || hull_b.is_empty() || !overlaps(hull_a, hull_b, touching)) return false;
  if (!has_mask(a, b)) return true;

  if (touching == Touching::ignored && are_like_masks(a, b)) return like_masks_overlap(a, {}, b);
  bool is_found = false;
  for_each_pair_of_pieces(a, {}, {}, b, [&](const Convex& own, const Convex& other) {
    is_found = overlaps(own, other, touching);
    return is_found ? stop : go_on;
  });
  return is_found;
}

Vec2d exact_motion(const Shape& shape, Vec2 motion) {
  const auto* const point = std::get_if<Vec2>(&shape);
  if (point == nullptr || !is_in_range(motion)) return widened(motion);
  return widened(*point + motion) - widened(*point);
}

std::optional<SweepHit> rough_sweep(const Shape& a, Vec2d motion, const Shape& b) {
  const std::optional<Impact> first = first_impact(a, {}, motion, b);
  if (!first) return std::nullopt;
  return SweepHit{static_cast<float>(first->fraction), narrowed(first->normal),
                  narrowed(first->point)};
}

SweepHit refined(const SweepHit& rough, const Shape& a, const Shape& b) {
  if (rough.fraction > 0 || !has_mask(a, b) || !shapes_overlap(a, b, Touching::ignored))
    return rough;
  const Contact out = contact_of_shapes(a, b);
  return out.depth > 0 ? SweepHit{0, out.normal, out.point} : rough;
}

}  // namespace carom::detail::geometry

namespace carom {

namespace geometry = detail::geometry;

bool overlaps(const Shape& first, const Shape& second, Touching touching) {
  geometry::check(first);
  geometry::check(second);
  return geometry::shapes_overlap(first, second, touching);
}

std::optional<Contact> contact(const Shape& first, const Shape& second, Touching touching) {
  if (!overlaps(first, second, touching)) return std::nullopt;
  return geometry::contact_of_shapes(first, second);
}

std::optional<SweepHit> sweep(const Shape& moving, Vec2 motion, const Shape& other) {
  geometry::check(moving);
  geometry::check_finite("the motion", motion);
  geometry::check(other);
  const auto rough = geometry::rough_sweep(moving, geometry::exact_motion(moving, motion), other);
  return rough ? std::optional(geometry::refined(*rough, moving, other)) : std::nullopt;
}

}  // namespace carom
