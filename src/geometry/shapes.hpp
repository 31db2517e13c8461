#pragma once

// The public functions, for shapes that have been checked.

#include <optional>

#include <carom/shapes.hpp>

#include "geometry/convex.hpp"

namespace carom::detail::geometry {

bool shapes_overlap(const Shape& a, const Shape& b, Touching touching);

/// The motion to sweep by. A point's ends just where the caller's own sum will put it, or the
/// rounding between one ray and the next could carry it across a segment.
Vec2d exact_motion(const Shape& shape, Vec2 motion);

std::optional<Impact> sweep_shapes(const Shape& a, Vec2d motion, const Shape& b);

/// Sets what `position_of` returns.
void place(Shape& shape, Vec2 position);

}  // namespace carom::detail::geometry
