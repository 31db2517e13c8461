#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

World discrete(WorldOptions options, const std::vector<Particle>& particles) {
  options.solver = Solver::discrete;
  return world_of(options, particles);
}

}  // namespace

TEST_CASE("Restitution acts on the approach along the normal only", "[step]") {
  const float unit = GENERATE(1e-10F, 1.0F, 1e10F);
  World world = discrete({.restitution = 0.95F}, {{{0, 0}, Vec2{100, 30} * unit, unit},
                                                  {{1.99F * unit, 0}, Vec2{0, 30} * unit, unit}});
  world.step(1e-4F);
  CHECK_THAT(disk(world, 0).velocity.x / unit, WithinAbs(2.5, 1e-4));
  CHECK_THAT(disk(world, 1).velocity.x / unit, WithinAbs(97.5, 1e-4));
  CHECK_THAT(disk(world, 0).velocity.y / unit, WithinAbs(30, 1e-4));
  CHECK(world.statistics().collisions == 1);
}

TEST_CASE("Unequal masses leave an elastic hit at the textbook speeds", "[step]") {
  World world = discrete({}, {{{0, 0}, {0, 8}, 1, 1}, {{0, 2}, {}, 1, 3}});
  world.step(1e-3F);
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(8.0 * (1 - 3) / (1 + 3), 1e-5));
  CHECK_THAT(disk(world, 1).velocity.y, WithinAbs(8.0 * 2 / (1 + 3), 1e-5));
}

TEST_CASE("Parting disks get no impulse", "[step]") {
  World world = discrete({}, {{{0, 0}, {-1, 0}, 1}, {{1, 0}, {1, 0}, 1}});
  world.step(0.01F);
  CHECK(world.statistics().pairs == 1);
  CHECK(world.statistics().collisions == 0);
  CHECK(disk(world, 1).velocity == Vec2{1, 0});
}

TEST_CASE("Overlap is undone in inverse proportion to mass, and adds no speed", "[step]") {
  World world = discrete({}, {{{0, 0}, {}, 1, 1}, {{1, 0}, {}, 1, 3}});
  world.step(0.01F);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(-0.75, 1e-6));
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(1.25, 1e-6));
  CHECK(kinetic_energy(world) == 0);
}

TEST_CASE("Disks on one spot part, even in a corner", "[step]") {
  const int count = GENERATE(2, 40);
  const float place = GENERATE(0.0F, 50.0F);
  World world =
      discrete({.size = {100, 100}}, std::vector<Particle>(count, {{place, place}, {}, 1}));
  run(world, 1000, 0.01F);
  Cloud shrunk;
  for (const Particle& one : disks(world)) shrunk.add(one.position, 0.99F);
  CHECK(shrunk.touching().empty());
  CHECK(kinetic_energy(world) == 0);
}

TEST_CASE("Free flight follows the parabola", "[step]") {
  World world = world_of({.gravity = {2, -10}, .solver = GENERATE(from_range(solvers))},
                         {{{0, 0}, {3, 20}, 1}});
  run(world, 16, 0.125F);
  CHECK(disk(world, 0).position == Vec2{3 * 2 + 2 * 4 / 2.0F, 20 * 2 - 10 * 4 / 2.0F});
  CHECK(disk(world, 0).velocity == Vec2{7, 0});
}

TEST_CASE("A wall has its own restitution, and an open side has no wall", "[step]") {
  World world = world_of({.size = {10, 10},
                          .boundary = {Boundary::walls, Boundary::open},
                          .restitution = 0.9F,
                          .wall_restitution = 0.5F,
                          .solver = GENERATE(from_range(solvers))},
                         {{{8.5F, 9}, {4, 8}, 1}});
  world.step(0.25F);
  CHECK(disk(world, 0).velocity == Vec2{-2, 8});
  CHECK(disk(world, 0).position.y == 11);
  CHECK(world.statistics().wall_collisions == 1);
}

TEST_CASE("An elastic ball does not climb by sinking into the floor", "[step]") {
  World world = discrete({.size = {10, 20}, .gravity = {0, -10}}, {{{5, 10}, {}, 0.5F}});
  run(world, 5000, 1.0F / 60);
  CHECK_THAT(energy(world) / disk(world, 0).mass / 10, WithinAbs(10, 0.01));
}

TEST_CASE("No speed and no push carries a disk out of a walled box", "[step][serial]") {
  const float speed = GENERATE(0.0F, 1e3F, 1e9F, 1e30F);
  CAPTURE(speed);
  detail::Random random(1);
  World world({.size = {30, 20}, .gravity = {0, -100}, .solver = GENERATE(from_range(solvers))});
  for (int count = 0; count < 60; ++count) {
    world.add({{random.uniform(0, 30), random.uniform(0, 20)}, random.direction() * speed, 1});
  }
  const float give = world.options().solver == Solver::continuous ? 0.2001F : 0;
  for (int step = 0; step < 2; ++step) {
    world.step(1.0F / 60);
    for (const Particle& one : disks(world)) {
      REQUIRE(std::abs(one.position.x - 15) <= 14 + give);
      REQUIRE(std::abs(one.position.y - 10) <= 9 + give);
    }
  }
}

TEST_CASE("An elastic gas keeps its energy", "[step]") {
  World world = gas(2000, {.solver = GENERATE(from_range(solvers))});
  const double before = kinetic_energy(world);
  run(world, 150, gas_dt);
  CHECK(world.statistics().collisions > 200);
  CHECK_THAT(kinetic_energy(world), WithinRel(before, 1e-6));
}

TEST_CASE("A step sees every pair that overlaps after the move", "[step]") {
  World world = gas(5000, {.solver = Solver::discrete,
                           .broadphase = GENERATE(Broadphase::grid, Broadphase::brute)});
  run(world, 5, gas_dt);
  Cloud moved;
  const Vec2 size = world.options().size;
  for (const Particle& one : disks(world)) {
    const Vec2 to = one.position + one.velocity * gas_dt;
    moved.add({std::clamp(to.x, one.radius, size.x - one.radius),
               std::clamp(to.y, one.radius, size.y - one.radius)},
              one.radius);
  }
  world.step(gas_dt);
  CHECK(world.statistics().pairs == moved.touching().size());
}

TEST_CASE("Elastic disks keep their energy in a corner, under gravity", "[step]") {
  World world({.gravity = {0, -100}, .solver = Solver::discrete});
  for (const float x : {-100.0F, 100.0F})
    world.obstacles().add({.shape = Segment{{0, 0}, {x, 200}}});
  scatter(world, {.count = 50,
                  .radius = 0.5F,
                  .speed = 10,
                  .region = Rect{-8, 20, 16, 20},
                  .layer = 2,
                  .collides_with = 1});
  const double before = energy(world);
  run(world, 1500, 2 * frame);
  CHECK_THAT(energy(world), WithinRel(before, 0.01));
}

TEST_CASE("A fast gas keeps its energy among pegs", "[step]") {
  World world({.size = {150, 150}, .solver = Solver::discrete});
  for (int y = 15; y < 150; y += 30) {
    for (int x = 15; x < 150; x += 30)
      world.obstacles().add({.shape = Circle{Vec2{1.0F * x, 1.0F * y}, 5}});
  }
  scatter(world, {.count = 150, .radius = {2, 5}, .speed = 500});
  const double before = energy(world);
  run(world, 600, frame);
  CHECK_THAT(energy(world), WithinRel(before, 1e-4));
}

}  // namespace carom::test
