#include "geometry/checks.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/pieces.hpp"
#include "platform/fail.hpp"

namespace carom::detail::geometry {
namespace {

constexpr std::size_t most_corners = 256;

void check_polygon(const Polygon& polygon) {
  const std::vector<Vec2>& points = polygon.points;
  if (points.size() < 3 || points.size() > most_corners)
    fail("the polygon has ", points.size(), " corners, but must have from 3 to ", most_corners);
  double largest = 0;
  for (const Vec2 point : points) {
    check_point("the polygon's corner", point);
    largest = std::max({largest, std::abs(double{point.x}), std::abs(double{point.y})});
  }
  const double area = area_of(polygon);
  // Moves round each corner by itself, and may so dent a straight side a little.
  const double dent = largest * 0x1p-20;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Vec2d from = widened(points[at]);
    const Vec2d side = widened(points[(at + 1) % points.size()]) - from;
    for (const Vec2 point : points) {
      const Vec2d arm = widened(point) - from;
      if (dot(turned(side), arm) * (area < 0 ? -1 : 1) >= -dent * (length(side) + length(arm)))
        continue;
      fail("the polygon is concave: the corner ", point, " lies outside the side from ", points[at],
           ". Split it into convex ones, or make it a polyline of segments");
    }
  }
}

}  // namespace

void check_point(std::string_view name, Vec2 point) {
  if (!is_in_range(point)) fail(name, " is ", point, ", but must be from -1e18 to 1e18");
}

void check_size(std::string_view name, float size) {
  if (!(size >= 0 && size <= farthest)) fail(name, " is ", size, ", but must be from 0 to 1e18");
}

void check_finite(std::string_view name, Vec2 vector) {
  if (!std::isfinite(vector.x) || !std::isfinite(vector.y))
    fail(name, " is ", vector, ", but must be finite");
}

void check(const Shape& shape) {
  if (const auto* const circle = std::get_if<Circle>(&shape)) {
    check_point("the circle's centre", circle->centre);
    check_size("the circle's radius", circle->radius);
  } else if (const auto* const rect = std::get_if<Rect>(&shape)) {
    check_point("the rectangle's corner", {rect->x, rect->y});
    check_size("the rectangle's width", rect->width);
    check_size("the rectangle's height", rect->height);
  } else if (const auto* const segment = std::get_if<Segment>(&shape)) {
    check_point("the segment's start", segment->start);
    check_point("the segment's end", segment->end);
  } else if (const auto* const placed = std::get_if<PlacedMask>(&shape)) {
    check_point("the mask's corner", placed->corner);
    check_size("the mask's pixel_size", placed->pixel_size);
    const int pixels = std::max(placed->mask.width(), placed->mask.height());
    check_size("the mask's longer side", placed->pixel_size * static_cast<float>(pixels));
  } else if (const auto* const capsule = std::get_if<Capsule>(&shape)) {
    check_point("the capsule's start", capsule->start);
    check_point("the capsule's end", capsule->end);
    check_size("the capsule's radius", capsule->radius);
  } else if (const auto* const polygon = std::get_if<Polygon>(&shape)) {
    check_polygon(*polygon);
  } else if (const auto* const arc = std::get_if<Arc>(&shape)) {
    check_point("the arc's centre", arc->centre);
    check_size("the arc's radius", arc->radius);
    check_finite("the arc's pair of angles", {arc->from, arc->to});
  } else {
    check_point("the point", std::get<Vec2>(shape));
  }
}

}  // namespace carom::detail::geometry
