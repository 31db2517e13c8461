#pragma once

// The smooth ground that a mask depicts, as short straight lines. Lengths are in pixels, from the
// mask's corner.
//
// The outline has a point between each set pixel and each clear one beside it. Those points are
// smoothed along the outline, but each stays within half a pixel of where it was. So a stair
// becomes a slope, a corner stays a corner, and a line of one pixel keeps both of its sides.

#include "geometry/bitmap.hpp"
#include "geometry/convex.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail::geometry {

/// The outline is traced in square tiles with this side.
inline constexpr int contour_tile = 32;
/// A pixel bears on the outline up to this far away.
inline constexpr int contour_reach = 39;
/// A tile's lines stick out of it by less than this.
inline constexpr int contour_overhang = 2;

/// Calls `visit(from, to)` for the lines of a tile. The solid side is that of `turned(to - from)`.
/// They depend only on the pixels, and those of neighbouring tiles share their ends exactly.
void trace_tile(const Bitmap& bitmap, Pixel tile, FunctionRef<void(Vec2d from, Vec2d to)> visit);

/// How many of the nine pixels around a point are set. The outline passes only where some are and
/// some are not.
int count_set_around(const Bitmap& bitmap, Vec2d point);

}  // namespace carom::detail::geometry
