#pragma once

#include "geometry/convex.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail::geometry {

/// Given an offset, it visits at least the pairs of pieces that overlap once a shape has been moved
/// by that: the shape's own piece, and that of something in its way.
using Tangle = FunctionRef<void(Vec2d offset, FunctionRef<void(const Convex&, const Convex&)>)>;

/// A short offset that frees a shape from many pieces, or 0 if it is free. Overlap of up to `slack`
/// is as good as none. `preferred`, of length 1, wins among equal ways.
///
/// Each piece's own way out may only lead into the next, as among tiles. So beside following those,
/// it tries straight lines, which always get out in the end.
Vec2d way_out(Tangle tangle, double slack, Vec2d preferred);

}  // namespace carom::detail::geometry
