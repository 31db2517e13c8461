// How platforms carry the characters that stand on them.

#include "geometry/shapes.hpp"
#include "obstacles/obstacles.hpp"
#include "space/queries.hpp"

namespace carom::detail {

using namespace geometry;

SlideResult Obstacles::move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options,
                                      const space::DiskSearch& disks) {
  space::Colliders& all = colliders();
  auto& rides = all.tracker().rides;
  rides.reserve(rides.size() + 1);
  const auto place = std::ranges::lower_bound(rides, id, {}, &Ride::rider);
  const bool was_riding = place != rides.end() && place->rider == id;
  // The caller may have moved the ground since.
  const Vec2 lead =
      was_riding ? all.tracker().carried_by(place->ground.index) - place->followed : Vec2{};
  SlideResult result = space::Tenancy::move_and_slide(space_, id, lead, motion, options, &disks);

  const auto next = was_riding ? rides.erase(place) : place;
  if (result.ground && result.ground->id != ColliderId()) {
    const ColliderId ground = result.ground->id;
    rides.insert(next, {id, ground, result.ground->point - position_of(all[id.index].shape),
                        options.layers, all.tracker().carried_by(ground.index)});
  }
  return result;
}

/// Gives each rider the motion of the ground under its foot, as far as nothing fixed is in the way.
void Obstacles::carry_riders() {
  carries_.clear();
  const space::Colliders& all = *colliders_;
  for (const Ride& ride : all.tracker().rides) {
    const Solid& ground = solids_[ride.ground.index];
    const Shape& shape = all[ride.rider.index].shape;
    const Vec2 moved = all.tracker().carried_by(ride.ground.index);
    if (!ground.moves() && !ground.has_running_surface() && moved == ride.followed) continue;
    if (!space::can_slide(shape) || Convex::of(hull_of(shape).bounds()).is_empty()) continue;

    const Near near{&ground, {}, ride.ground.index};
    const Vec2d foot = widened(position_of(shape) + ride.foot) - widened(ride.followed);
    Vec2d way = near.from_start(foot, solver_dt_) - foot - widened(ride.followed);
    if (ground.has_running_surface()) {
      const Vec2d up =
          unit(hull_of(shape).bounds().centre() - widened(position_of(shape) + ride.foot));
      const Vec2d normal =
          ground.terrain != nullptr
              ? up
              : near.clearance(foot + up * slack_at(foot, length(hull_of(shape).bounds().size())),
                               0)
                    .normal;
      const Drive& drive = *ground.drive;
      way = way + (turned(foot - drive.pivot) * (drive.spin - drive.turning) +
                   turned(normal) * dot(drive.belt, turned(normal))) *
                      solver_dt_;
    }
    const SlideOptions options{.layers = ride.layers, .filter = [this](ColliderId other) {
                                 return !solids_[other.index].moves();
                               }};
    const Vec2 end = space::slide(all, shape, narrowed(way), options, ride.rider, nullptr).position;
    const Vec2 offset = end - position_of(shape);
    carries_.push_back({ride.rider.index, offset});
    Solid& rider = solids_[ride.rider.index];
    rider.velocity = rider.velocity + widened(offset) / solver_dt_;
    stir(ride.rider.index);
  }
}

}  // namespace carom::detail
