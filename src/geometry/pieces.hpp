#pragma once

// A shape as convex *pieces*: one for most, none for an empty one, and a box for each run of a
// mask. The shapes must have been checked.

#include <optional>

#include <carom/shapes.hpp>

#include "geometry/convex.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail::geometry {

/// A search along a motion goes on as far as its visitor returns: a fraction of that motion, which
/// never grows, or one of these.
inline constexpr double go_on = 1;
inline constexpr double stop = -1;

/// Negative if its corners go round from +y toward +x.
double area_of(const Polygon& polygon);

/// The shape itself, or the box around a mask's set pixels. A rectangle's high edges are rounded to
/// float, as the caller's own sums are. That of a polygon borrows its points.
Convex hull_of(const Shape& shape);

/// Visits at least the pieces that `box` touches as it moves by `motion`.
void for_each_piece(const Shape& shape, const Box& box, Vec2d motion,
                    FunctionRef<double(const Convex&)> visit);

/// The same for pairs of pieces, as `a` moves on from `offset`. Those of `a` include that offset.
void for_each_pair_of_pieces(const Shape& a, Vec2d offset, Vec2d motion, const Shape& b,
                             FunctionRef<double(const Convex&, const Convex&)> visit);

/// The earliest among those pairs.
std::optional<Impact> first_impact(const Shape& a, Vec2d offset, Vec2d motion, const Shape& b);

}  // namespace carom::detail::geometry
