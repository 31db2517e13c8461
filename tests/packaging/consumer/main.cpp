#include <cmath>

#include <carom/carom.hpp>

int main() {
  carom::World world({.size = {1200, 800}});
  carom::scatter(world, {.count = 5000, .radius = 4, .speed = 150});
  const double energy = carom::kinetic_energy(world);
  for (int step = 0; step < 5; ++step) world.step(1.0F / 120);
  const bool is_elastic = std::abs(carom::kinetic_energy(world) / energy - 1) < 1e-5;
  if (!is_elastic || world.statistics().collisions == 0) return 1;
  try {
    world.step(-1);
  } catch (const carom::Error&) {
    return 0;
  }
  return 1;
}
