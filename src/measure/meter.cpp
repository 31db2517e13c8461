// `Meter`: pressure, stress and forces, as means over the steps that it has recorded.

#include <algorithm>

#include <carom/measure.hpp>

#include "events/loads.hpp"
#include "measure/motion.hpp"
#include "motion/physics.hpp"
#include "platform/fail.hpp"
#include "world/inspector.hpp"

namespace carom {
namespace {

using detail::Loads;
using detail::Virial;

bool has_virial_pressure(const World& world) {
  const detail::Physics physics = detail::physics_of(world.options());
  return world.obstacles().size() == 0 && physics.gravity() == Vec2{} &&
         physics.x.boundary != Boundary::open && physics.y.boundary != Boundary::open;
}

double mean_of(const Virial& tensor) { return (tensor.xx + tensor.yy) / 2; }

template <class T>
std::optional<T> mean_over(double time, T integral) {
  return time > 0 ? std::optional(integral / time) : std::nullopt;
}

/// Adds each material's pressure times the step's length.
void add_pressures(const World& world, const Loads& loads, const detail::TotalMotion& whole,
                   double area, std::vector<double>& sums) {
  const ConstParticleSpans all = world.particles();
  const std::vector motions =
      all.material.empty() ? std::vector{whole} : detail::motions_by_material(world);
  sums.resize(std::max(sums.size(), motions.size()));
  for (std::size_t material = 0; material < motions.size(); ++material)
    sums[material] += mean_of(motions[material].flux_about(whole.velocity())) *
                      world.statistics().duration / area;
  // A step in a world with materials has them by disk.
  if (all.material.empty() || loads.by_disk().empty()) sums[0] += mean_of(loads.virial()) / area;
  for (std::size_t row = 0; row < all.material.size(); ++row) {
    if (all.index[row] < loads.by_disk().size())
      sums[all.material[row]] += mean_of(loads.by_disk()[all.index[row]]) / area;
  }
}

}  // namespace

void Meter::watch(const World& world) { detail::Inspector::watch(world, false); }

void Meter::record(const World& world) {
  const Statistics& step = world.statistics();
  const detail::TotalMotion motion = detail::motion_of(world);
  const Virial kinetic = motion.flux_about(motion.velocity()) * step.duration;
  const double area = detail::physics_of(world.options()).area();
  totals_ += step;
  particle_time_ += motion.count * step.duration;
  has_pressure_ &= has_virial_pressure(world);
  if (has_pressure_) pressure_time_ += (std::max(0.0, mean_of(kinetic)) + step.virial / 2) / area;

  watch(world);
  const Loads* const loads = detail::Inspector::loads(world);
  if (loads == nullptr) return;
  watched_time_ += step.duration;
  for (const Loads::Side& more : loads->sides()) {
    if (sides_.size() <= more.number) sides_.resize(more.number + 1);
    Side& own = sides_[more.number];
    if (own.generation != more.obstacle.generation) own = {more.obstacle.generation, {}};
    own.impulse = own.impulse + Vec2d{more.sums[0], more.sums[1]};
    own.heat += more.sums[2];
  }
  has_stress_ &= area > 0;
  if (!has_stress_) return;
  detail::add(stress_time_, kinetic * (1 / area));
  detail::add(stress_time_, loads->virial() * (1 / area));
  add_pressures(world, *loads, motion, area, pressures_time_);
}

std::optional<double> Meter::pressure() const {
  if (!has_pressure_ || totals_.duration == 0) return std::nullopt;
  return pressure_time_ / totals_.duration;
}

double Meter::collision_rate() const {
  return particle_time_ > 0 ? 2 * static_cast<double>(totals_.collisions) / particle_time_ : 0;
}

std::optional<Stress> Meter::stress() const {
  if (!has_stress_ || watched_time_ == 0) return std::nullopt;
  return Stress{stress_time_.xx / watched_time_, stress_time_.xy / watched_time_,
                stress_time_.yy / watched_time_};
}

std::optional<double> Meter::pressure_of(Material material) const {
  if (!stress()) return std::nullopt;
  return material < pressures_time_.size() ? pressures_time_[material] / watched_time_ : 0;
}

Meter::Side Meter::side(Wall wall) const {
  const auto number = static_cast<std::size_t>(wall);
  if (name(wall) == "unknown")
    detail::fail("wall is ", number, ", but must be one of its enumerators");
  return number < sides_.size() ? sides_[number] : Side{};
}

Meter::Side Meter::side(ColliderId obstacle) const {
  const std::uint64_t number = std::uint64_t{Loads::first_obstacle} + obstacle.index;
  const Side own = number < sides_.size() ? sides_[static_cast<std::size_t>(number)] : Side{};
  return own.generation == obstacle.generation ? own : Side{};
}

std::optional<Vec2d> Meter::force_on(Wall wall) const {
  return mean_over(watched_time_, side(wall).impulse);
}

std::optional<Vec2d> Meter::force_on(ColliderId obstacle) const {
  return mean_over(watched_time_, side(obstacle).impulse);
}

std::optional<double> Meter::heat_from(Wall wall) const {
  return mean_over(watched_time_, side(wall).heat);
}

std::optional<double> Meter::heat_from(ColliderId obstacle) const {
  return mean_over(watched_time_, side(obstacle).heat);
}

}  // namespace carom
