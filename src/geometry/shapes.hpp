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

/// Replaces each point that places the shape by `moved(point)`. Ends and corners move each by
/// itself, so that shapes which share one go on doing so.
template <class Moved>
void move_points(Shape& shape, const Moved& moved) {
  const auto move = [&](auto&... points) { ((points = moved(points)), ...); };
  std::visit(
      [&](auto& own) {
        if constexpr (requires { own.centre; }) {
          move(own.centre);
        } else if constexpr (requires { own.start; }) {
          move(own.start, own.end);
        } else if constexpr (requires { own.corner; }) {
          move(own.corner);
        } else if constexpr (requires { own.points; }) {
          for (Vec2& point : own.points) move(point);
        } else {
          const Vec2 point = moved(Vec2{own.x, own.y});
          own.x = point.x;
          own.y = point.y;
        }
      },
      shape);
}

/// Whether one point places it, so that no move can take it out of range or bend it.
inline bool has_one_point(const Shape& shape) {
  return !std::holds_alternative<Segment>(shape) && !std::holds_alternative<Capsule>(shape) &&
         !std::holds_alternative<Polygon>(shape);
}

/// Sets what `position_of` returns.
inline void place(Shape& shape, Vec2 position) {
  if (auto* const circle = std::get_if<Circle>(&shape)) {
    circle->centre = position;
  } else if (has_one_point(shape)) {
    move_points(shape, [&](Vec2 /*point*/) { return position; });
  } else {
    const Vec2d old = widened(position_of(shape));
    move_points(shape,
                [&](Vec2 point) { return narrowed(widened(position) + (widened(point) - old)); });
  }
}

}  // namespace carom::detail::geometry
