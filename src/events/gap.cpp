#include "events/gap.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/pieces.hpp"
#include "grid/period.hpp"
#include "motion/images.hpp"
#include "motion/walls.hpp"
#include "obstacles/terrain.hpp"

namespace carom::detail {
namespace {

/// The point lies `arm` from the disk's centre.
Gap gap_at(const Physics& physics, const Circle& disk, float width, Vec2 normal, float arm) {
  const Vec2 point = disk.centre - normal * arm;
  return {width, normal, {wrapped(point.x, physics.x.period), wrapped(point.y, physics.y.period)}};
}

}  // namespace

Gap gap_to_disk(const Physics& physics, const Circle& disk, const Circle& other) {
  const Vec2 offset = nearest_offset(disk.centre - other.centre, physics.period());
  const float distance = length(offset);
  const float touch = disk.radius + other.radius;
  return gap_at(physics, disk, (distance - touch) / std::min(disk.radius, other.radius),
                distance > 0 ? offset / distance : Vec2{1, 0}, distance * (disk.radius / touch));
}

Gap gap_to_wall(const Physics& physics, const Circle& disk, std::uint32_t side) {
  const auto distance =
      static_cast<float>(distance_to_wall(physics, side, geometry::widened(disk.centre)));
  return gap_at(physics, disk, has_wall(physics, side) ? distance / disk.radius - 1 : HUGE_VALF,
                normal_of_wall(side), disk.radius);
}

Gap gap_to_obstacle(const Physics& physics, const Circle& disk, const Shape& obstacle,
                    std::optional<std::uint32_t> sector) {
  const geometry::Convex hull = geometry::hull_of(obstacle);
  const Vec2d centre = geometry::widened(disk.centre);
  const Vec2d own = centre - nearest_shift(centre - hull.bounds().centre(), physics.period());
  const auto* const placed = std::get_if<PlacedMask>(&obstacle);
  const Clearance clearance =
      placed == nullptr ? clearance_of_hull(hull, own)
                        : clearance_of_contour(*placed, own, 2 * double{disk.radius}, sector)
                              .value_or(Clearance{{0, 1}, nowhere_near});
  const auto distance = static_cast<float>(clearance.distance);
  return gap_at(physics, disk, distance / disk.radius - 1, geometry::narrowed(clearance.normal),
                disk.radius);
}

}  // namespace carom::detail
