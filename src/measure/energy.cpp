#include <algorithm>
#include <array>

#include <carom/measure.hpp>

#include "disks/columns.hpp"
#include "measure/sum.hpp"
#include "motion/physics.hpp"

namespace carom {
namespace {

struct Motion {
  double mass;
  double momentum_x;
  double momentum_y;
  double energy;
};

Motion total_motion(const World& world) {
  const ConstParticleSpans all = world.particles();
  const auto sums = detail::sum_rows(world, [&](std::size_t row) {
    const double mass = all.mass[row];
    const double vx = all.vx[row];
    const double vy = all.vy[row];
    return std::array{mass, mass * vx, mass * vy, mass * (vx * vx + vy * vy)};
  });
  return {sums[0], sums[1], sums[2], sums[3] / 2};
}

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
  return total_motion(world).energy + energy_of_spin(world);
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

Vec2d momentum(const World& world) {
  const Motion motion = total_motion(world);
  return {motion.momentum_x, motion.momentum_y};
}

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
  if (world.size() == 0) return 0;
  const auto [mass, x, y, energy] = total_motion(world);
  return std::max(0.0, energy - (x * x + y * y) / (2 * mass)) / static_cast<double>(world.size());
}

}  // namespace carom
