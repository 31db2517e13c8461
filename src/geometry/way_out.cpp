#include "geometry/way_out.hpp"

#include <limits>
#include <tuple>

namespace carom::detail::geometry {
namespace {

constexpr int most_pushes = 8;

bool is_caught(const Convex& own, const Convex& other, double slack) {
  return overlaps(own, other, Touching::counts) && contact(own, other).depth > slack;
}

/// Ties go by the normal, so that the order of the pieces does not matter.
std::optional<Push> deepest(Tangle tangle, Vec2d offset, double slack) {
  const auto rank = [](const Push& push) {
    return std::tuple(push.depth, push.normal.x, push.normal.y);
  };
  std::optional<Push> found;
  tangle(offset, [&](const Convex& own, const Convex& other) {
    if (!is_caught(own, other, slack)) return;
    const Push push = contact(own, other);
    if (!found || rank(push) > rank(*found)) found = push;
  });
  return found;
}

/// How far `own` must go to leave `other` behind: found by coming back from beyond it.
double distance_through(const Convex& own, const Convex& other, Vec2d direction) {
  const double beyond = 2 * length(own.bounds().size() + other.bounds().size());
  const auto back = sweep(own.moved(direction * beyond), direction * -beyond, other);
  return back ? beyond * (1 - back->fraction) : 0;
}

/// Gives up at `enough`.
double distance_out(Tangle tangle, Vec2d direction, double slack, double enough) {
  double distance = 0;
  while (distance < enough) {
    double further = 0;
    tangle(direction * distance, [&](const Convex& own, const Convex& other) {
      if (is_caught(own, other, slack)) {
        further =
            std::max({further, contact(own, other).depth, distance_through(own, other, direction)});
      }
    });
    if (distance + further == distance) break;
    distance += further;
  }
  return distance;
}

}  // namespace

Vec2d way_out(Tangle tangle, double slack, Vec2d preferred) {
  const std::optional<Push> first = deepest(tangle, {}, slack);
  if (!first) return {};

  Vec2d way;
  std::optional<Push> push = first;
  for (int done = 0; push && done < most_pushes; ++done) {
    way = way + push->normal * push->depth;
    push = deepest(tangle, way, slack);
  }

  double shortest = push ? std::numeric_limits<double>::infinity() : length(way);
  for (const Vec2d direction :
       {preferred, first->normal, Vec2d{1, 0}, Vec2d{-1, 0}, Vec2d{0, 1}, Vec2d{0, -1}}) {
    const double distance = distance_out(tangle, direction, slack, shortest - slack);
    if (distance >= shortest - slack) continue;
    shortest = distance;
    way = direction * distance;
  }
  return way;
}

}  // namespace carom::detail::geometry
