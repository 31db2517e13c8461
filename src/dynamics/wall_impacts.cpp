#include "dynamics/wall_impacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A ball that loses speed at each bounce makes infinitely many in a finite time. Once a hop takes
/// less than this share of the part, the wall simply holds the ball until the part ends.
constexpr double shortest_hop = 1.0 / 64;

/// The time until gap + speed t + pull t² / 2 falls to 0. Both point away from the wall.
double time_to_close(double gap, double speed, double pull, double duration) {
  const double discriminant = speed * speed - 2 * pull * std::max(gap, 0.0);
  if (discriminant < 0) return never;
  const double arrival_speed = std::sqrt(discriminant);
  if (2 * arrival_speed < -pull * duration * shortest_hop) return never;
  if (speed < 0) return 2 * std::max(gap, 0.0) / (arrival_speed - speed);
  return pull < 0 ? (speed + arrival_speed) / -pull : never;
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

std::optional<float> time_of_wall_impact(const Part& part, const Path& path) {
  const double time = std::min(time_along(part.physics.x, path.x, path.vx, path, part.duration),
                               time_along(part.physics.y, path.y, path.vy, path, part.duration));
  return time <= double{part.duration} ? std::optional(static_cast<float>(time)) : std::nullopt;
}

void bounce_off_wall(const Part& part, Path& path) {
  const Physics& physics = part.physics;
  const auto bounce = [&](double time, double gravity, float& start, float& velocity) {
    const double change =
        -(1 + double{physics.wall_restitution}) * (double{velocity} + gravity * time);
    velocity = static_cast<float>(double{velocity} + change);
    start = static_cast<float>(double{start} - change * time);
    path.since = static_cast<float>(time);
  };
  const double along_x = time_along(physics.x, path.x, path.vx, path, part.duration);
  const double along_y = time_along(physics.y, path.y, path.vy, path, part.duration);
  if (along_x <= along_y) {
    bounce(along_x, physics.x.gravity, path.x, path.vx);
  } else {
    bounce(along_y, physics.y.gravity, path.y, path.vy);
  }
}

}  // namespace carom::detail
