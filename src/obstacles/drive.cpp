#include "obstacles/drive.hpp"

#include "geometry/arc.hpp"
#include "space/pose.hpp"

namespace carom::detail {

using namespace geometry;

Drive drive_of(const Collider& collider, const Convex& hull, Vec2d carried, double pace) {
  const Oscillation& oscillation = collider.oscillation;
  Drive drive{.pivot = pivot_of(collider) + offset_of(oscillation) - carried,
              .spin = double{collider.angular_velocity} * pace,
              .amplitude = widened(oscillation.amplitude),
              .phase = oscillation.phase,
              .sine_at_start = direction_of(oscillation.phase).y,
              .belt = widened(collider.surface_velocity) * pace,
              .kick = double{collider.kick} * pace};
  if (drive.amplitude != Vec2d{})
    drive.phase_rate = full_turn * double{oscillation.frequency} * pace;
  const bool is_round = hull.is_round() || (hull.kind == Convex::Kind::arc && Bend(hull).is_ring());
  if (!is_round || pivot_of(collider) != widened(position_of(collider.shape)))
    drive.turning = drive.spin;
  drive.reach = farthest_from(drive.pivot, hull);
  return drive;
}

}  // namespace carom::detail
