#include "geometry/pieces.hpp"

#include "geometry/arc.hpp"
#include "geometry/bitmap.hpp"

namespace carom::detail::geometry {
namespace {

Vec2d corner_of(const PlacedMask& placed, int x, int y) {
  return widened(placed.corner) +
         Vec2d{static_cast<double>(x), static_cast<double>(y)} * placed.pixel_size;
}

/// Goes row by row in the direction of the motion, and in each only as wide as the box gets there.
void for_each_run(const PlacedMask& placed, const Box& box, Vec2d motion,
                  FunctionRef<double(const Convex&)> visit) {
  const Bitmap& bitmap = Bitmap::of(placed.mask);
  if (bitmap.count == 0 || placed.pixel_size == 0) return;
  const auto in_pixels = [&](Vec2d point) {
    return (point - widened(placed.corner)) / placed.pixel_size;
  };
  constexpr double rounding = 0.01;
  const auto [low, high] = Box{in_pixels(box.low), in_pixels(box.high)}.grown(rounding);
  const Vec2d way = motion / placed.pixel_size;
  const auto row_at = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, bitmap.low.y, bitmap.high.y));
  };
  const int first = row_at(low.y + std::min(0.0, way.y));
  const int end = row_at(high.y + std::max(0.0, way.y) + 1);

  double limit = go_on;
  for (int done = 0; done < end - first; ++done) {
    const int row = way.y < 0 ? end - 1 - done : first + done;
    const auto [enter, leave] =
        way.y == 0 ? std::pair(0.0, 1.0)
                   : std::pair<double, double>(
                         std::minmax({(row - high.y) / way.y, (row + 1 - low.y) / way.y}));
    if (std::max(0.0, enter) > limit) return;
    const auto [back, forth] =
        std::minmax({way.x * std::max(0.0, enter), way.x * std::min(1.0, leave)});
    const auto runs = bitmap.runs_of(row);
    auto run =
        std::partition_point(runs.begin(), runs.end(),
                             [left = low.x + back](Bitmap::Run one) { return one.end < left; });
    for (; run != runs.end() && run->begin <= high.x + forth && limit >= 0; ++run) {
      limit = visit(
          Convex::of({corner_of(placed, run->begin, row), corner_of(placed, run->end, row + 1)}));
    }
  }
}

}  // namespace

double area_of(const Polygon& polygon) {
  const auto from_first = [&](std::size_t at) {
    return widened(polygon.points[at]) - widened(polygon.points[0]);
  };
  double area = 0;
  for (std::size_t at = 2; at < polygon.points.size(); ++at)
    area += dot(turned(from_first(at - 1)), from_first(at)) / 2;
  return area;
}

Convex hull_of(const Shape& shape) {
  if (const auto* const circle = std::get_if<Circle>(&shape)) {
    return {Convex::Kind::circle, widened(circle->centre), widened(circle->centre), circle->radius};
  }
  if (const auto* const rect = std::get_if<Rect>(&shape)) {
    return Convex::of({{rect->x, rect->y}, {rect->x + rect->width, rect->y + rect->height}});
  }
  if (const auto* const segment = std::get_if<Segment>(&shape)) {
    return {Convex::Kind::segment, widened(segment->start), widened(segment->end)};
  }
  if (const auto* const placed = std::get_if<PlacedMask>(&shape)) {
    const Bitmap& bitmap = Bitmap::of(placed->mask);
    return Convex::of({corner_of(*placed, bitmap.low.x, bitmap.low.y),
                       corner_of(*placed, bitmap.high.x, bitmap.high.y)});
  }
  if (const auto* const capsule = std::get_if<Capsule>(&shape)) {
    if (capsule->start == capsule->end) return Convex::at(widened(capsule->start), capsule->radius);
    return {Convex::Kind::segment, widened(capsule->start), widened(capsule->end), capsule->radius};
  }
  if (const auto* const polygon = std::get_if<Polygon>(&shape)) {
    const double area = area_of(*polygon);
    if (area == 0) {
      const auto [low, high] = std::ranges::minmax(
          polygon->points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
      return {Convex::Kind::segment, widened(low), widened(high)};
    }
    const Vec2d first = widened(polygon->points[0]);
    return {Convex::Kind::polygon,
            first,
            first,
            0,
            polygon->points.data(),
            std::copysign(static_cast<double>(polygon->points.size()), area)};
  }
  if (const auto* const arc = std::get_if<Arc>(&shape)) return hull_of_arc(*arc);
  const Vec2d point = widened(std::get<Vec2>(shape));
  return {Convex::Kind::point, point, point};
}

void for_each_piece(const Shape& shape, const Box& box, Vec2d motion,
                    FunctionRef<double(const Convex&)> visit) {
  if (const auto* const placed = std::get_if<PlacedMask>(&shape)) {
    for_each_run(*placed, box, motion, visit);
  } else if (const Convex whole = hull_of(shape); !whole.is_empty()) {
    visit(whole);
  }
}

void for_each_pair_of_pieces(const Shape& a, Vec2d offset, Vec2d motion, const Shape& b,
                             FunctionRef<double(const Convex&, const Convex&)> visit) {
  double limit = go_on;
  for_each_piece(a, hull_of(b).bounds().moved(-offset), -motion, [&](const Convex& unmoved) {
    const Convex own = unmoved.moved(offset);
    for_each_piece(b, own.bounds(), motion,
                   [&](const Convex& other) { return limit = visit(own, other); });
    return limit;
  });
}

std::optional<Impact> first_impact(const Shape& a, Vec2d offset, Vec2d motion, const Shape& b) {
  std::optional<Impact> first;
  for_each_pair_of_pieces(a, offset, motion, b, [&](const Convex& own, const Convex& other) {
    const std::optional<Impact> impact = sweep(own, motion, other);
    if (impact && (!first || impact->fraction < first->fraction)) first = impact;
    if (!first) return go_on;
    return first->fraction > 0 ? first->fraction : stop;
  });
  return first;
}

}  // namespace carom::detail::geometry
