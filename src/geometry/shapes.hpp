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

/// `sweep` in two halves, as the second is costly for a shape that starts inside a mask. It changes
/// only the normal and the point.
std::optional<SweepHit> rough_sweep(const Shape& a, Vec2d motion, const Shape& b);
SweepHit refined(const SweepHit& rough, const Shape& a, const Shape& b);

/// `moved`, in place.
void shift(Shape& shape, Vec2 offset);

/// Sets what `position_of` returns.
inline void place(Shape& shape, Vec2 position) {
  if (auto* const circle = std::get_if<Circle>(&shape)) {
    circle->centre = position;
  } else if (auto* const rect = std::get_if<Rect>(&shape)) {
    *rect = {position.x, position.y, rect->width, rect->height};
  } else if (auto* const segment = std::get_if<Segment>(&shape)) {
    *segment = {position,
                narrowed(widened(position) + (widened(segment->end) - widened(segment->start)))};
  } else if (auto* const placed = std::get_if<PlacedMask>(&shape)) {
    placed->corner = position;
  } else {
    shape = position;
  }
}

/// Replaces each point that places the shape by `moved(point)`. A segment's ends move each by
/// itself, so that segments which share one go on doing so.
template <class Moved>
void move_points(Shape& shape, const Moved& moved) {
  if (auto* const segment = std::get_if<Segment>(&shape)) {
    *segment = {moved(segment->start), moved(segment->end)};
  } else {
    place(shape, moved(position_of(shape)));
  }
}

}  // namespace carom::detail::geometry
