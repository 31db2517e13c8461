#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Temperature leaves out the motion of the centre of mass", "[measure]") {
  // The centre of mass moves at 4, and the disks at 3 and -1 about it.
  const World world = world_of({}, {{{0, 0}, {7, 0}, 1, 1}, {{5, 0}, {3, 0}, 1, 3}});
  CHECK(kinetic_energy(world) == (49 + 3 * 9) / 2.0);
  CHECK(temperature(world) == (9 + 3 * 1) / 2.0 / 2);
  CHECK(temperature(World()) == 0);
}

TEST_CASE("Pressure adds the virial to the kinetic part", "[measure]") {
  // One head-on hit: an impulse of 2 m v = 6, at a distance of 2.
  World world = world_of({.size = {20, 10}, .solver = GENERATE(from_range(solvers))},
                         {{{8.5F, 5}, {1, 0}, 1, 3}, {{11.5F, 5}, {-1, 0}, 1, 3}});
  Meter meter;
  CHECK(!meter.pressure());
  for (int step = 0; step < 8; ++step) {
    world.step(0.25F);
    meter.record(world);
  }
  CHECK_THAT(meter.pressure().value_or(0), WithinRel((3 + 6 * 2 / (2 * 2.0)) / 200, 1e-6));
  CHECK(meter.collision_rate() == 1 / 2.0);
}

TEST_CASE("There is no pressure under gravity, or with an open side", "[measure]") {
  World world(
      GENERATE(WorldOptions{.size = {9, 9}, .gravity = {0, -1}}, WorldOptions{},
               WorldOptions{.size = {9, 9}, .boundary = {Boundary::walls, Boundary::open}}));
  world.step(1);
  Meter meter;
  meter.record(world);
  CHECK(!meter.pressure());
}

}  // namespace carom::test
