// Compresses two species of hard disks, with radii 1 to 1.4, at constant temperature. The box stays
// as it is, and the disks grow a little between steps: the method of Lubachevsky and Stillinger.

#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

#include <carom/carom.hpp>

namespace {

constexpr int per_species = 200;
constexpr double first_fraction = 0.5;
constexpr double last_fraction = 0.78;
constexpr float dt = 0.02F;

/// Growing disks heat the gas, as a piston does. This takes the heat out again.
void hold_temperature(carom::World& world) {
  world.scale_velocities(static_cast<float>(std::sqrt(1 / carom::temperature(world))));
}

void grow(carom::World& world, double factor) {
  const auto old = world.particles().radius;
  std::vector<float> radii(old.begin(), old.end());
  for (float& radius : radii) radius *= static_cast<float>(factor);
  world.set_radii(radii);
}

double area_fraction(const carom::World& world) {
  double area = 0;
  for (const double radius : world.particles().radius) area += std::numbers::pi * radius * radius;
  return area / double{world.options().size.x * world.options().size.y};
}

}  // namespace

int main() {
  const double area = per_species * std::numbers::pi * (1 + 1.4 * 1.4) / first_fraction;
  const auto side = static_cast<float>(std::sqrt(area));
  carom::World world({.size = {side, side}, .boundary = carom::Boundary::periodic});
  for (const float radius : {1.4F, 1.0F}) {
    carom::scatter(world, {.count = per_species, .radius = radius, .speed = 1, .mass = 1});
  }

  constexpr int stages = 7;
  constexpr int steps = 300;
  for (int stage = 1; stage <= stages; ++stage) {
    const double target = first_fraction + (last_fraction - first_fraction) * stage / stages;
    for (int left = steps; left > 0; --left) {
      grow(world, std::pow(target / area_fraction(world), 0.5 / left));
      world.step(dt);
      hold_temperature(world);
    }

    carom::Meter meter;
    for (int step = 0; step < steps; ++step) {
      world.step(dt);
      meter.record(world);
    }
    // NOLINTNEXTLINE(modernize-use-std-print): that needs C++23.
    std::printf("fraction %.3f  pressure %.3f  temperature %.3f  worst overlap %.4f\n",
                area_fraction(world), meter.pressure().value_or(0), carom::temperature(world),
                carom::worst_overlap(world));
  }
}
