// Energy, momentum and temperature.

#include <algorithm>
#include <array>

#include <carom/measure.hpp>

#include "disks/columns.hpp"
#include "measure/motion.hpp"
#include "measure/sum.hpp"
#include "motion/physics.hpp"

namespace carom {
detail::TotalMotion detail::motion_of(const World& world) {
  const ConstParticleSpans all = world.particles();
  const auto [mass, x, y, xx, xy, yy] = sum_rows(world, [&](std::size_t row) {
    const double own = all.mass[row];
    const double vx = all.vx[row];
    const double vy = all.vy[row];
    return std::array{own, own * vx, own * vy, own * vx * vx, own * vx * vy, own * vy * vy};
  });
  return {static_cast<double>(all.size()), mass, {x, y}, {xx, xy, yy}};
}

std::vector<detail::TotalMotion> detail::motions_by_material(const World& world) {
  const ConstParticleSpans all = world.particles();
  if (all.material.empty()) return {motion_of(world)};
  std::vector<TotalMotion> motions(std::ranges::max(all.material) + 1);
  for (std::size_t row = 0; row < all.size(); ++row) {
    TotalMotion& own = motions[all.material[row]];
    const Vec2d velocity{all.vx[row], all.vy[row]};
    const double mass = all.mass[row];
    ++own.count;
    own.mass += mass;
    own.momentum = own.momentum + velocity * mass;
    own.flux += virial_of(velocity, velocity * mass);
  }
  return motions;
}

namespace {

double inertia(const ConstParticleSpans& all, std::size_t row) {
  return double{all.mass[row]} * double{all.radius[row]} * double{all.radius[row]} / 2;
}

double energy_of_spin(const World& world) {
  const ConstParticleSpans all = world.particles();
  if (all.spin.empty()) return 0;
  return detail::sum_rows(world, [&](std::size_t row) {
    return std::array{inertia(all, row) * double{all.spin[row]} * double{all.spin[row]} / 2};
  })[0];
}

}  // namespace

double kinetic_energy(const World& world) {
  const detail::Virial flux = detail::motion_of(world).flux;
  return (flux.xx + flux.yy) / 2 + energy_of_spin(world);
}

double potential_energy(const World& world) {
  const ConstParticleSpans all = world.particles();
  const Vec2 gravity = world.options().gravity;
  const Vec2 period = detail::period_of(world.options());
  return detail::sum_rows(world, [&](std::size_t row) {
    const Vec2d position = detail::unwrapped(all, row, period);
    const double scale = all.gravity_scale.empty() ? 1 : all.gravity_scale[row];
    return std::array{-scale * double{all.mass[row]} *
                      (double{gravity.x} * position.x + double{gravity.y} * position.y)};
  })[0];
}

Vec2d momentum(const World& world) { return detail::motion_of(world).momentum; }

double angular_momentum(const World& world) {
  const ConstParticleSpans all = world.particles();
  const Vec2 period = detail::period_of(world.options());
  return detail::sum_rows(world, [&](std::size_t row) {
    const Vec2d position = detail::unwrapped(all, row, period);
    const double orbit = position.x * double{all.vy[row]} - position.y * double{all.vx[row]};
    const double spin = all.spin.empty() ? 0 : all.spin[row];
    return std::array{double{all.mass[row]} * orbit + inertia(all, row) * spin};
  })[0];
}

double temperature(const World& world) {
  const detail::TotalMotion all = detail::motion_of(world);
  return all.temperature_about(all.velocity());
}

double temperature_of(const World& world, Material material) {
  const std::vector<detail::TotalMotion> motions = detail::motions_by_material(world);
  return material < motions.size()
             ? motions[material].temperature_about(detail::motion_of(world).velocity())
             : 0;
}

}  // namespace carom
