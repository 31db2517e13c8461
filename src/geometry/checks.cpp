#include "geometry/checks.hpp"

#include <algorithm>
#include <cmath>

#include "platform/fail.hpp"

namespace carom::detail::geometry {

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
  } else {
    check_point("the point", std::get<Vec2>(shape));
  }
}

}  // namespace carom::detail::geometry
