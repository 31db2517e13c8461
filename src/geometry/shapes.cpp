#include "geometry/shapes.hpp"

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/way_out.hpp"

namespace carom::detail::geometry {
namespace {

bool has_mask(const Shape& a, const Shape& b) {
  return std::holds_alternative<PlacedMask>(a) || std::holds_alternative<PlacedMask>(b);
}

/// Between whole offsets, a pixel lies across up to four of the other's.
bool masks_overlap(const PlacedMask& a, const PlacedMask& b) {
  const Vec2d offset = (widened(b.corner) - widened(a.corner)) / a.pixel_size;
  const Pixel low{static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))};
  for (int y = low.y; y < offset.y + 1; ++y) {
    for (int x = low.x; x < offset.x + 1; ++x) {
      if (a.mask.overlaps(b.mask, {x, y})) return true;
    }
  }
  return false;
}

/// The two must overlap.
Push contact_with_mask(const Shape& a, const Shape& b) {
  const Box bounds = hull_of(a).bounds();
  const double slack =
      0x1p-40 * (length(bounds.low) + length(bounds.high) + length(hull_of(b).bounds().size()));
  // With no thickness, a piece could lie between two rows and be inside neither.
  const auto thickened = [&](const Convex& piece) {
    const Vec2d size = piece.bounds().size();
    return size.x > 0 && size.y > 0 ? piece : Convex::of(piece.bounds().grown(2 * slack));
  };
  const auto tangle = [&](Vec2d offset, FunctionRef<void(const Convex&, const Convex&)> visit) {
    for_each_pair_of_pieces(a, offset, {}, b, [&](const Convex& own, const Convex& other) {
      visit(thickened(own), thickened(other));
      return go_on;
    });
  };
  const Vec2d way = way_out(tangle, slack, {0, 1});

  // Of the pieces that then touch, the one that faces the way out best.
  std::optional<Push> best;
  const auto rank = [&](const Push& push) {
    return std::pair(std::min(push.depth, -slack), dot(push.normal, way));
  };
  tangle(way, [&](const Convex& own, const Convex& other) {
    const Push push = contact(own, other);
    if (!best || rank(push) > rank(*best)) best = push;
  });
  const Push touch = best.value_or(Push{{0, 1}, 0, bounds.centre() + way});
  return {way == Vec2d{} ? touch.normal : unit(way), length(way), touch.point};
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

  const auto* const mask_a = std::get_if<PlacedMask>(&a);
  const auto* const mask_b = std::get_if<PlacedMask>(&b);
  if (mask_a && mask_b && mask_a->pixel_size == mask_b->pixel_size &&
      touching == Touching::ignored) {
    return masks_overlap(*mask_a, *mask_b);
  }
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

std::optional<Impact> sweep_shapes(const Shape& a, Vec2d motion, const Shape& b) {
  std::optional<Strike> first;
  bool is_inside = false;
  for_each_pair_of_pieces(a, {}, motion, b, [&](const Convex& own, const Convex& other) {
    const std::optional<Strike> strike = sweep(own, motion, other);
    if (strike && (!first || strike->fraction < first->fraction)) first = strike;
    is_inside = strike && strike->fraction == 0 && has_mask(a, b) &&
                overlaps(own, other, Touching::ignored);
    if (is_inside) return stop;
    return first ? first->fraction : go_on;
  });
  if (!first) return std::nullopt;
  if (is_inside) {
    const Contact out = contact_of_shapes(a, b);
    return Impact{0, out.normal, out.point};
  }
  return Impact{static_cast<float>(first->fraction), narrowed(first->normal),
                narrowed(first->point)};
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

std::optional<Impact> sweep(const Shape& moving, Vec2 motion, const Shape& other) {
  geometry::check(moving);
  geometry::check_finite("the motion", motion);
  geometry::check(other);
  return geometry::sweep_shapes(moving, geometry::exact_motion(moving, motion), other);
}

}  // namespace carom
