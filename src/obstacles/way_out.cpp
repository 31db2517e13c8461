#include "obstacles/way_out.hpp"

#include <algorithm>
#include <cmath>

#include "motion/walls.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A way is tried in this many steps.
constexpr int most_digs = 64;

/// How far it is to the first place in that direction that has room, or infinity.
double distance_to_room(const DiskAt& disk, Vec2d direction, const Physics& physics,
                        Nearby& nearby) {
  const double slack = slack_at(disk.centre, disk.radius);
  double way = 0;
  for (int dig = 0; dig < most_digs; ++dig) {
    DiskAt there = disk;
    there.centre = disk.centre + direction * way;
    if (length(within_walls(physics, there.centre, disk.radius) - there.centre) > slack) break;
    const double depth = depth_of(there, false, nearby);
    if (depth <= slack) return way;
    way += std::max(depth, disk.radius / 16);
  }
  return HUGE_VAL;
}

/// Whether the centre would cross a fixed obstacle that it is not in yet.
bool is_blocked(const DiskAt& disk, Vec2d way, bool only_by_segments, Nearby& nearby) {
  const Course line{disk.centre, way, {}, 0, 0, 1};
  return std::ranges::any_of(nearby.find(line.bounds(), disk.kind), [&](const Near& near) {
    const Solid& solid = *near.solid;
    const Clearance start = near.clearance(disk.centre, disk.time);
    const Vec2d own = disk.centre - near.shift;
    // It leaves a mask across the outline.
    return !solid.is_mask && !solid.moves() && start.distance > 0 &&
           !solid.lets_through(start, disk.radius) &&
           (!only_by_segments || solid.hull.kind == Convex::Kind::segment ||
            solid.hull.kind == Convex::Kind::arc) &&
           sweep({Convex::Kind::point, own, own}, way, solid.hull);
  });
}

}  // namespace

double depth_of(const DiskAt& disk, bool with_moving, Nearby& nearby) {
  double depth = 0;
  for (const Near& near :
       nearby.find(Box{disk.centre, disk.centre}.grown(disk.radius), disk.kind)) {
    if (near.solid->is_one_way() || (near.solid->moves() && !with_moving)) continue;
    depth = std::max(depth, disk.radius - near.clearance(disk.centre, disk.time).distance);
  }
  return depth;
}

std::optional<Vec2d> find_burial(const DiskAt& disk, Nearby& nearby) {
  for (const Near& near : nearby.find({disk.centre, disk.centre}, disk.kind)) {
    if (near.solid->moves() || near.solid->is_one_way()) continue;
    const Clearance clearance = near.clearance(disk.centre, disk.time);
    if (clearance.distance <= 0) return clearance.normal;
  }
  return std::nullopt;
}

std::optional<Vec2d> find_way_out(const DiskAt& disk, Vec2d normal, const Physics& physics,
                                  Nearby& nearby) {
  for (const bool only_by_segments : {false, true}) {
    std::optional<Vec2d> best;
    double shortest = HUGE_VAL;
    for (const Vec2d direction : {normal, Vec2d{1, 0}, Vec2d{-1, 0}, Vec2d{0, 1}, Vec2d{0, -1}}) {
      const double way = distance_to_room(disk, direction, physics, nearby);
      if (way >= shortest || is_blocked(disk, direction * way, only_by_segments, nearby)) continue;
      shortest = way;
      best = direction * way;
    }
    if (best) return best;
  }
  return std::nullopt;
}

}  // namespace carom::detail
