#include "dynamics/motion/wall_impacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "dynamics/motion/impulse.hpp"

namespace carom::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A ball that loses speed at each bounce makes infinitely many in a finite time. So no hop is
/// shorter than this share of the part: a slower ball sinks into the wall, by a hair, until it has
/// that hop's speed, and gets all of it back. That holds it up, and neither adds nor takes energy.
constexpr double shortest_hop = 1.0 / 8;

/// The speed of the shortest hop. `pull` is gravity's part away from the wall.
double slowest_bounce(double pull, double duration) {
  return std::max(0.0, -pull) * duration * shortest_hop / 2;
}

double time_along(const Axis& axis, double start, double velocity, const Path& path,
                  double duration) {
  if (axis.boundary != Boundary::walls) return never;
  const double since = path.since;
  const double gravity = axis.gravity;
  const double position = start + (velocity + gravity * since / 2) * since;
  const double speed = velocity + gravity * since;
  const double radius = path.radius;
  return since + std::min(time_to_close(position - radius, speed, gravity, duration),
                          time_to_close(double{axis.extent} - radius - position, -speed, -gravity,
                                        duration));
}

}  // namespace

double time_to_close(double gap, double speed, double pull, double duration) {
  const double discriminant = speed * speed - 2 * pull * std::max(gap, 0.0);
  if (discriminant < 0) return never;
  const double slowest = slowest_bounce(pull, duration);
  const double arrival_speed = std::sqrt(discriminant);
  if (speed < 0 && arrival_speed >= slowest)
    return 2 * std::max(gap, 0.0) / (arrival_speed - speed);
  return pull < 0 ? (speed + std::max(arrival_speed, slowest)) / -pull : never;
}

double leaving_speed(double speed, double restitution, double pull, double duration) {
  return std::max(speed * restitution, std::min(speed, slowest_bounce(pull, duration)));
}

float speed_at_wall(double speed, double depth, double pull, double duration) {
  const double travelled = std::min(depth, speed * duration);
  return static_cast<float>(std::sqrt(std::max(0.0, speed * speed + 2 * pull * travelled)));
}

std::optional<float> time_of_wall_impact(const Part& part, const Path& path) {
  const double time = std::min(time_along(part.physics.x, path.x, path.vx, path, part.duration),
                               time_along(part.physics.y, path.y, path.vy, path, part.duration));
  return time <= double{part.duration} ? std::optional(static_cast<float>(time)) : std::nullopt;
}

bool settles_on_wall(const Part& part, const Path& path, Material material, float time) {
  const Physics& physics = part.physics;
  const bool is_x = time_along(physics.x, path.x, path.vx, path, part.duration) <=
                    time_along(physics.y, path.y, path.vy, path, part.duration);
  const float gravity = is_x ? physics.x.gravity : physics.y.gravity;
  const float arrival = (is_x ? path.vx : path.vy) + gravity * time;
  const float pull = arrival < 0 ? -gravity : gravity;
  return physics.surfaces.at_wall(material).restitution * std::abs(arrival) < pull * part.dt / 2;
}

Vec2 bounce_off_wall(const Part& part, const DiskPointers& disks, std::uint32_t row, Path& path) {
  const Physics& physics = part.physics;
  const Surface surface = physics.surfaces.at_wall(disks.material_of(row));
  const double along_x = time_along(physics.x, path.x, path.vx, path, part.duration);
  const double along_y = time_along(physics.y, path.y, path.vy, path, part.duration);
  const double time = std::min(along_x, along_y);
  const auto kick = [time](float& start, float& velocity, double change) {
    velocity = static_cast<float>(double{velocity} + change);
    start = static_cast<float>(double{start} - change * time);
  };
  const auto bounce = [&](double gravity, float& start, float& velocity) {
    const double arrival = double{velocity} + gravity * time;
    const double leaving = leaving_speed(std::abs(arrival), surface.restitution,
                                         arrival < 0 ? gravity : -gravity, part.duration);
    const double change = -arrival - std::copysign(leaving, arrival);
    kick(start, velocity, change);
    return static_cast<float>(change);
  };
  const Vec2 push = along_x <= along_y ? Vec2{bounce(physics.x.gravity, path.x, path.vx), 0}
                                       : Vec2{0, bounce(physics.y.gravity, path.y, path.vy)};
  path.since = static_cast<float>(time);
  if (surface.friction == 0) return push;

  const Vec2 velocity = Vec2{path.vx, path.vy} + physics.gravity() * path.since;
  const Vec2 rub = friction_at_wall(push, velocity, path.radius, surface.friction, disks.spin[row]);
  kick(path.x, path.vx, rub.x);
  kick(path.y, path.vy, rub.y);
  return push;
}

}  // namespace carom::detail
