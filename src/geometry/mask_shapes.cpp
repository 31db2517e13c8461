#include "geometry/mask_shapes.hpp"

#include <array>
#include <limits>

#include "geometry/pieces.hpp"
#include "geometry/way_out.hpp"

namespace carom::detail::geometry {
namespace {

/// Goes a pixel at a time along the axes and the diagonals, and comes back to where they touch.
Push contact_of_like_masks(const Shape& a, const Shape& b) {
  constexpr std::array<Vec2d, 8> strides{
      {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  const double pixel = std::get<PlacedMask>(a).pixel_size;
  Push best{{}, std::numeric_limits<double>::infinity(), {}};
  std::array<bool, strides.size()> is_free{};
  for (int done = 0; done * pixel < best.depth; ++done) {
    for (std::size_t at = 0; at < strides.size(); ++at) {
      const Vec2d stride = strides[at] * pixel;
      if (is_free[at] || done * length(stride) >= best.depth) continue;
      is_free[at] = !like_masks_overlap(a, strides[at] * (done + 1), b);
      if (!is_free[at]) continue;
      const std::optional<Impact> back = first_impact(a, stride * (done + 1), stride * -2, b);
      if (!back) continue;
      const double depth = length(stride) * (done + 1 - 2 * back->fraction);
      if (depth < best.depth) best = {unit(stride), depth, back->point};
    }
    if (std::ranges::all_of(is_free, std::identity())) break;
  }
  return best;
}

Push contact_of_pieces(const Shape& a, const Shape& b) {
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
  Vec2d way = way_out(tangle, slack, {0, 1});
  // Pushes from slanting sides may add up to more than is needed in their direction.
  double spare = 1;
  for_each_pair_of_pieces(a, way, -way, b, [&](const Convex& own, const Convex& other) {
    const std::optional<Impact> back = sweep(thickened(own), -way, thickened(other));
    if (back && dot(back->normal, way) > 0) spare = std::min(spare, back->fraction);
    return spare;
  });
  // An arc may leave a piece and meet it again, which that does not see.
  const bool has_arc = std::holds_alternative<Arc>(a) || std::holds_alternative<Arc>(b);
  if (spare < 1 && !has_arc) way = way * (1 - spare);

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

}  // namespace

bool are_like_masks(const Shape& a, const Shape& b) {
  const auto* const mask_a = std::get_if<PlacedMask>(&a);
  const auto* const mask_b = std::get_if<PlacedMask>(&b);
  return mask_a != nullptr && mask_b != nullptr && mask_a->pixel_size == mask_b->pixel_size;
}

/// Between whole offsets, a pixel lies across up to four of the other's.
bool like_masks_overlap(const Shape& a, Vec2d pixels, const Shape& b) {
  const auto& own = std::get<PlacedMask>(a);
  const auto& other = std::get<PlacedMask>(b);
  const Vec2d offset = (widened(other.corner) - widened(own.corner)) / own.pixel_size - pixels;
  const Pixel low{static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))};
  for (int y = low.y; y < offset.y + 1; ++y) {
    for (int x = low.x; x < offset.x + 1; ++x) {
      if (own.mask.overlaps(other.mask, {x, y})) return true;
    }
  }
  return false;
}

Push contact_with_mask(const Shape& a, const Shape& b) {
  if (are_like_masks(a, b) && like_masks_overlap(a, {}, b)) {
    // Rounding may hide an overlap that is next to none.
    if (const Push push = contact_of_like_masks(a, b); push.normal != Vec2d{}) return push;
  }
  return contact_of_pieces(a, b);
}

}  // namespace carom::detail::geometry
