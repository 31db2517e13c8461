#include <carom/io.hpp>
#include <carom/measure.hpp>

extern "C" double energy_after_a_step(const char* file) {
  carom::Scene scene = carom::read_scene(file);
  scene.world.step(scene.dt);
  return carom::kinetic_energy(scene.world);
}
