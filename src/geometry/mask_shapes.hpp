#pragma once

// Where a placed mask is more than its pieces.

#include "geometry/convex.hpp"

namespace carom::detail::geometry {

/// Whether both are masks, with one pixel size. Those are compared as bits.
bool are_like_masks(const Shape& a, const Shape& b);
/// With `a` moved by some pixels. Their bounds must be near each other.
bool like_masks_overlap(const Shape& a, Vec2d pixels, const Shape& b);

/// One or both are masks, and the two overlap.
Push contact_with_mask(const Shape& a, const Shape& b);

}  // namespace carom::detail::geometry
