// Shapes that are made from others.

#include <carom/shapes.hpp>

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"

namespace carom {

using namespace detail::geometry;

namespace {

float rounded_up(double value) {
  const auto nearest = static_cast<float>(value);
  return double{nearest} < value ? std::nextafter(nearest, HUGE_VALF) : nearest;
}

}  // namespace

Vec2 position_of(const Shape& shape) {
  if (const auto* const placed = std::get_if<PlacedMask>(&shape)) return placed->corner;
  if (const auto* const arc = std::get_if<Arc>(&shape)) return arc->centre;
  if (const auto* const polygon = std::get_if<Polygon>(&shape); polygon != nullptr)
    return polygon->points.empty() ? Vec2{} : polygon->points[0];
  return narrowed(hull_of(shape).from);
}

Rect bounding_rect(const Shape& shape) {
  check(shape);
  if (const auto* const rect = std::get_if<Rect>(&shape)) return *rect;
  const auto [low, high] = hull_of(shape).bounds();
  const Vec2 corner = Vec2{} - Vec2{rounded_up(-low.x), rounded_up(-low.y)};
  const Vec2d size = widened({rounded_up(high.x), rounded_up(high.y)}) - widened(corner);
  return {corner.x, corner.y, rounded_up(size.x), rounded_up(size.y)};
}

Circle bounding_circle(const Shape& shape) {
  check(shape);
  if (const auto* const circle = std::get_if<Circle>(&shape)) return *circle;
  const Box bounds = hull_of(shape).bounds();
  const Vec2 centre = narrowed(bounds.centre());
  double radius = 0;
  for_each_piece(shape, bounds, {}, [&](const Convex& piece) {
    radius = std::max(radius, farthest_from(widened(centre), piece));
    return go_on;
  });
  return {centre, rounded_up(radius)};
}

void detail::geometry::shift(Shape& shape, Vec2 offset) {
  move_points(shape, [&](Vec2 point) { return point + offset; });
}

Shape moved(const Shape& shape, Vec2 offset) {
  check_finite("the offset", offset);
  Shape result = shape;
  shift(result, offset);
  check(result);
  return result;
}

Shape scaled(const Shape& shape, float factor) {
  check(shape);
  check_size("the factor", factor);
  const float inset = (1 - factor) / 2;
  Shape result = shape;
  if (auto* const circle = std::get_if<Circle>(&result)) {
    circle->radius *= factor;
  } else if (auto* const rect = std::get_if<Rect>(&result)) {
    *rect = {rect->x + rect->width * inset, rect->y + rect->height * inset, rect->width * factor,
             rect->height * factor};
  } else if (auto* const segment = std::get_if<Segment>(&result)) {
    const Vec2 cut = (segment->end - segment->start) * inset;
    *segment = {segment->start + cut, segment->end - cut};
  } else if (auto* const arc = std::get_if<Arc>(&result)) {
    arc->radius *= factor;
  } else if (!has_one_point(result)) {
    const Vec2d centre = hull_of(shape).bounds().centre();
    move_points(result,
                [&](Vec2 point) { return narrowed(centre + (widened(point) - centre) * factor); });
    if (auto* const capsule = std::get_if<Capsule>(&result)) capsule->radius *= factor;
  } else if (auto* const placed = std::get_if<PlacedMask>(&result)) {
    const Vec2 pixels{static_cast<float>(placed->mask.width()),
                      static_cast<float>(placed->mask.height())};
    placed->corner = placed->corner + pixels * (placed->pixel_size * inset);
    placed->pixel_size *= factor;
  }
  check(result);
  return result;
}

}  // namespace carom
