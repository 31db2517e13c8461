// A disk against an obstacle that is hollow, or that turns or oscillates.

#include "geometry/arc.hpp"
#include "motion/physics.hpp"
#include "obstacles/solid.hpp"
#include "obstacles/terrain.hpp"
#include "response/plane.hpp"

namespace carom::detail {

using namespace geometry;

namespace {

/// In radii: how far a disk that slides along such an obstacle may sink in between two looks.
constexpr double most_sinking = 0x1p-10;

Clearance clearance_of_arc(const Convex& arc, Vec2d point) {
  const Bend bend(arc);
  const Vec2d outward = point - bend.centre;
  const double from_centre = length(outward);
  if (from_centre > 0 && bend.spans(outward)) {
    if (from_centre >= bend.radius) return {outward * (1 / from_centre), from_centre - bend.radius};
    return {outward * (-1 / from_centre), bend.radius - from_centre, {}, 1 / bend.radius};
  }
  Clearance clearance = clearance_of_hull(arc, point);
  // The largest circle that touches one end, and holds none of the arc, goes through the other.
  const Vec2d across = bend.ends()[dot(outward, turned(bend.middle)) > 0 ? 0 : 1] -
                       (point - clearance.normal * clearance.distance);
  if (across != Vec2d{})
    clearance.curvature = std::max(0.0, 2 * dot(across, clearance.normal) / dot(across, across));
  return clearance;
}

/// The radius of the circle that a disk's centre can roam in a hollow.
double room_in(const Clearance& clearance, double radius) {
  return std::max(1 / clearance.curvature - radius, radius * most_sinking);
}

}  // namespace

Vec2d Near::pivot_at(double time) const { return solid->drive->pivot + offset(time); }

Vec2d Near::to_start(Vec2d point, double time) const {
  if (!solid->turns()) return point - offset(time);
  return solid->drive->pivot + unrotated(point - pivot_at(time), solid->drive->turn(time));
}

Vec2d Near::from_start(Vec2d point, double time) const {
  if (!solid->turns()) return point + offset(time);
  return pivot_at(time) + rotated(point - solid->drive->pivot, solid->drive->turn(time));
}

Vec2d Near::driven_velocity(Vec2d point, Vec2d normal, double time) const {
  const Drive& drive = *solid->drive;
  return solid->velocity + drive.sway(time).velocity + turned(point - pivot_at(time)) * drive.spin +
         turned(normal) * dot(drive.belt, turned(normal));
}

Clearance Near::clearance_of_other(Vec2d point, double time) const {
  const Vec2d own = to_start(point, time);
  if (const Terrain* const terrain = solid->terrain) {
    return {{0, 1}, terrain->buries(own) ? -terrain->pixel_size() : nowhere_near, solid->velocity};
  }
  Clearance clearance = solid->hull.kind == Convex::Kind::arc ? clearance_of_arc(solid->hull, own)
                                                              : clearance_of_hull(solid->hull, own);
  clearance.velocity = solid->velocity;
  if (solid->drive == nullptr) return clearance;
  if (solid->turns()) clearance.normal = rotated(clearance.normal, solid->drive->turn(time));
  clearance.velocity =
      driven_velocity(point - clearance.normal * clearance.distance, clearance.normal, time);
  return clearance;
}

double Near::swerving_pull(const Clearance& clearance, Vec2d centre, Vec2d velocity, double radius,
                           double time) const {
  Vec2d relative = velocity - solid->velocity;
  double pull = 0;
  if (const Drive* const drive = solid->drive; solid->swerves()) {
    // Seen from the obstacle, the disk feels a shaking, a centrifugal and a Coriolis force.
    const Drive::Sway sway = drive->sway(time);
    const Vec2d arm = centre - pivot_at(time);
    const double rate = drive->turning;
    relative = relative - sway.velocity - turned(arm) * rate;
    pull = dot(arm * (rate * rate) - turned(relative) * (2 * rate) - sway.acceleration,
               clearance.normal);
  }
  const double along = dot(relative, turned(clearance.normal));
  return clearance.curvature > 0 ? pull - along * along / room_in(clearance, radius) : pull;
}

double Near::aim(const Clearance& clearance, Vec2d centre, Vec2d velocity, double radius,
                 double time, double duration) const {
  Clearance flat = clearance;
  flat.curvature = 0;
  const double swerve = solid->swerves() ? -swerving_pull(flat, centre, velocity, radius, time) : 0;
  // A hollow that is too small for the disk has no way along it.
  if (clearance.curvature == 0 || clearance.curvature * radius >= 1) return swerve * duration / 2;
  const Bend bend(solid->hull);
  const Vec2d ahead = centre + (velocity - clearance.normal * dot(velocity - clearance.velocity,
                                                                  clearance.normal)) *
                                   duration;
  if (!bend.is_ring() && !bend.spans(to_start(ahead, time + duration) - bend.centre))
    return swerve * duration / 2;
  // A chord of the hollow, which ends on it again, if one is that long.
  const double room = room_in(clearance, radius);
  const double bending = -swerving_pull(clearance, centre, velocity, radius, time) - swerve;
  const double sine_square = bending * duration * duration / room;
  if (sine_square >= 1) return swerve * duration / 2;
  return (swerve / 2 + bending / (1 + std::sqrt(1 - sine_square))) * duration;
}

bool hides_joint(const Near& front, const Clearance& clearance, const Near& other,
                 const Clearance& of_other, Vec2d centre, double radius, double time) {
  const bool is_hollow = front.solid->hull.kind == Convex::Kind::arc && clearance.curvature > 0;
  if ((!is_hollow && other.solid->hull.kind != Convex::Kind::arc) || clearance.distance <= 0 ||
      front.solid->lets_through(clearance, radius)) {
    return false;
  }
  const Vec2d point = centre - of_other.normal * of_other.distance;
  const double slack = slack_at(centre, radius);
  const Clearance at_joint = front.clearance(point, time);
  const double rounding = double{speed_rounding} * length(at_joint.velocity);
  if (at_joint.distance > slack ||
      dot(of_other.velocity - at_joint.velocity, clearance.normal) > rounding)
    return false;
  if (is_hollow) {
    const double hollow = 1 / clearance.curvature;
    return other.clearance(centre + clearance.normal * (hollow - clearance.distance), time)
               .distance >= hollow - slack;
  }
  const Bend bend(other.solid->hull);
  return !bend.spans(other.to_start(centre, time) - bend.centre) &&
         dot(unit(other.from_start(bend.centre, time) - point), clearance.normal) > 1 - 0x1p-16;
}

double hop_by_curve(double shortest_hop, double pull, double radius) {
  const double hop = pull < 0 ? std::sqrt(8 * most_sinking * radius / -pull) : 0;
  return shortest_hop > 0 ? std::min(hop, shortest_hop) : hop;
}

// Seen from the obstacle, the gap is at least gap + speed t - a t² / 2, where a bounds the disk's
// acceleration there. In a hollow the same holds for (room² - distance²) / (2 room), where the
// distance is from the hollow's centre.
double safe_time(const Course& course, const Near& near, const Clearance& clearance, double speed,
                 double time) {
  const Solid& solid = *near.solid;
  const double left = course.until - time;
  double gap = std::max(0.0, clearance.distance - course.radius_at(time));
  double pull = dot(course.gravity, clearance.normal);
  double fastest = length(course.velocity_at(time) - solid.velocity) +
                   length(course.gravity) * left + course.growth;
  double most_acceleration = length(course.gravity);
  if (const Drive* const drive = solid.drive) {
    const double shaking = length(drive->amplitude) * drive->phase_rate;
    const double rate = std::abs(drive->turning);
    fastest += shaking;
    // On a way that ends in a touch, the arm is longest at one of the two ends, but for its bend.
    const double now = length(course.centre_at(time) - near.pivot_at(time));
    const double bend = length(course.gravity) * left * left / 8 + 2 * length(drive->amplitude);
    const double arm =
        std::min(now + fastest * left, std::max(now, drive->reach + course.radius) + bend);
    const double swerving = shaking * drive->phase_rate + rate * (2 * fastest + rate * arm);
    pull = (rate == 0 ? pull : -most_acceleration) - swerving;
    most_acceleration += swerving;
    fastest += rate * arm;
  }
  const double by_speed = gap / fastest;
  if (clearance.curvature > 0) {
    const double room = room_in(clearance, course.radius_at(time));
    const double share = std::max(0.0, 1 - gap / room);
    gap *= (1 + share) / 2;
    speed *= share;
    pull = -fastest * fastest / room - most_acceleration;
  }
  const double hop = hop_by_curve(course.shortest_hop, pull, course.radius);
  return std::max(fastest > 0 ? by_speed : 0, time_to_close(gap, speed, pull, hop));
}

}  // namespace carom::detail
