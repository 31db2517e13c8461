#include <carom/measure.hpp>

#include "motion/physics.hpp"

namespace carom {

void Meter::record(const World& world) {
  const Statistics& step = world.statistics();
  const auto count = static_cast<double>(world.size());
  totals_ += step;
  particle_time_ += count * step.duration;

  const detail::Physics physics = detail::physics_of(world.options());
  for (const detail::Axis& axis : {physics.x, physics.y}) {
    if (axis.boundary == Boundary::open || axis.gravity != 0) has_pressure_ = false;
  }
  if (world.obstacles().size() > 0) has_pressure_ = false;
  if (has_pressure_) {
    const double area = double{physics.x.extent} * double{physics.y.extent};
    pressure_time_ += (count * temperature(world) * step.duration + step.virial / 2) / area;
  }
}

std::optional<double> Meter::pressure() const {
  if (!has_pressure_ || totals_.duration == 0) return std::nullopt;
  return pressure_time_ / totals_.duration;
}

double Meter::collision_rate() const {
  return particle_time_ > 0 ? 2 * static_cast<double>(totals_.collisions) / particle_time_ : 0;
}

}  // namespace carom
