#include "contacts/half_planes.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/convex.hpp"

namespace carom::detail {

std::optional<Vec2d> project(Vec2d vector, std::span<HalfPlane> planes) {
  using namespace geometry;
  // Shapes are given in float32, so edges that are meant to be parallel differ by this much.
  constexpr double parallel = 0x1p-20;

  for (HalfPlane& plane : planes) plane.multiplier = 0;
  Vec2d result = vector;
  for (std::size_t last = 0; last < planes.size(); ++last) {
    HalfPlane& edge = planes[last];
    if (dot(edge.normal, result) >= edge.least) continue;

    // The result now lies on this one's edge, within a stretch that the earlier ones leave.
    const double multiplier = edge.least - dot(edge.normal, vector);
    const Vec2d foot = vector + edge.normal * multiplier;
    const Vec2d along = turned(edge.normal);
    const double rounding = parallel * (std::abs(foot.x) + std::abs(foot.y) + std::abs(multiplier));
    double shift = 0;
    HalfPlane* corner = nullptr;
    for (HalfPlane& plane : planes.first(last)) {
      plane.multiplier = 0;
      const double slope = dot(plane.normal, along);
      const double lack = plane.least - dot(plane.normal, foot);
      if (std::abs(slope) < parallel || slope * shift >= lack) continue;
      shift = lack / slope;
      corner = &plane;
    }
    result = foot + along * shift;
    if (std::ranges::any_of(planes.first(last), [&](const HalfPlane& plane) {
          return dot(plane.normal, result) < plane.least - rounding - parallel * std::abs(shift);
        })) {
      return std::nullopt;
    }
    edge.multiplier = multiplier;
    if (corner != nullptr) {
      corner->multiplier = std::max(0.0, shift / dot(corner->normal, along));
      edge.multiplier -= corner->multiplier * dot(corner->normal, edge.normal);
    }
    edge.multiplier = std::max(0.0, edge.multiplier);
  }
  return result;
}

}  // namespace carom::detail
