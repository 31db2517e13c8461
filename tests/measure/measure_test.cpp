#include "platform/random.hpp"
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

TEST_CASE("Potential energy and momentum are sums over the disks", "[measure]") {
  const World world =
      world_of({.gravity = {1, -10}}, {{{2, 3}, {7, 0}, 1, 1}, {{5, 1}, {3, -2}, 1, 3}});
  CHECK(potential_energy(world) == (30 - 2) + 3 * (10 - 5));
  CHECK(momentum(world) == Vec2d{7 + 9, -6});
}

TEST_CASE("The worst overlap is over the smaller radius, also across an edge", "[measure]") {
  World world =
      world_of({.size = {20, 20}, .boundary = Boundary::periodic},
               {{{19, 5}, {}, 1}, {{1.75F, 5}, {}, 2}, {{10, 10}, {}, 4}, {{10, 17.5F}, {}, 4}});
  CHECK(worst_overlap(world) == 0.25);
  world.set_radii(std::vector<float>(4, 1));
  CHECK(worst_overlap(world) == 0);
}

TEST_CASE("Disks that pass through each other have no overlap", "[measure]") {
  World world;
  world.add({.radius = 1});
  world.add({.radius = 1, .sensor = true});
  world.add({.radius = 1, .collides_with = 2});
  CHECK(worst_overlap(world) == 0);
  world.add({.position = {1.5F, 0}, .radius = 1});
  CHECK(worst_overlap(world) == 0.5);
}

TEST_CASE("The speed histogram is a density, and leaves out what is beyond it", "[measure]") {
  const World world =
      world_of({}, {{{}, {0.3F, 0.4F}, 1}, {{}, {3, 4}, 1}, {{}, {0, -4.5F}, 1}, {{}, {6, 0}, 1}});
  CHECK(speed_distribution(world, 6, 3).values == std::vector{0.125, 0.0, 0.25});
  CHECK_THAT(refusal([&] { static_cast<void>(speed_distribution(world, 6, 0)); }),
             mentions("bins is 0"));
}

TEST_CASE("Centres at random have a g(r) of 1, whatever the boundary", "[measure]") {
  World world({.size = {100, 60},
               .boundary = {GENERATE(Boundary::periodic, Boundary::walls),
                            GENERATE(Boundary::periodic, Boundary::open)}});
  detail::Random random(1);
  for (int count = 0; count < 2500; ++count)
    world.add({{random.uniform(0, 100), random.uniform(0, 60)}, {}, 0.01F});
  for (const double g : radial_distribution(world, 28, 7).values) CHECK_THAT(g, WithinAbs(1, 0.03));
  CHECK_THAT(refusal([&] { static_cast<void>(radial_distribution(world, 61, 7)); }),
             mentions("max_distance is 61"));
}

TEST_CASE("Displacement follows disks across edges, and only those that were there", "[measure]") {
  World world = world_of({.size = {10, 10}, .boundary = Boundary::periodic},
                         {{{1, 1}, {3, 0}, 0.5F}, {{1, 4}, {-4, 0}, 0.5F}, {{1, 7}, {1, 0}, 0.5F}});
  const Displacement displacement(world);
  world.remove(world.id(2));
  world.add({{5, 8}, {}, 0.5F});
  run(world, 40, 0.25F);
  CHECK(displacement.mean_squared(world) == (30 * 30 + 40 * 40) / 2.0);
}

}  // namespace carom::test
