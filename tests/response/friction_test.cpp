#include <numbers>

#include "platform/random.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A disk that slides ends up rolling at two thirds of its speed", "[response]") {
  World world = world_of({.size = {40, 10},
                          .gravity = {0, -10},
                          .restitution = 0,
                          .friction = 0.3F,
                          .solver = GENERATE(from_range(solvers))},
                         {ball({2, 0.5F}, {3, 0})});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(2.0F, 1e-4F));
  CHECK_THAT(disk(world, 0).spin, WithinRel(-4.0F, 1e-4F));
}

TEST_CASE("A disk rolls down a rough slope, and slides down a smooth one", "[response]") {
  const float along = 5;
  const float across = 5 * std::numbers::sqrt3_v<float>;
  const float friction = GENERATE(0.1F, 0.5F);
  World world = world_of({.size = {40, 10},
                          .gravity = {along, -across},
                          .restitution = 0,
                          .friction = friction,
                          .solver = GENERATE(from_range(solvers))},
                         {ball({2, 0.5F})});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).velocity.x / 2,
             WithinRel(std::max(along * 2 / 3, along - friction * across), 0.01F));
}

TEST_CASE("A spinning disk passes on what Coulomb's law allows, and no more than stops the slip",
          "[response]") {
  // The normal impulse is 1. Stopping a slip of 6 takes an impulse of 6 / (3 + 3).
  const float friction = GENERATE(0.25F, 4.0F);
  const float impulse = std::min(friction, 1.0F);
  World world = world_of({.friction = friction, .solver = GENERATE(from_range(solvers))},
                         {{{0, 0}, {1, 0}, 1, 1, 6}, {{2, 0}, {}, 1, 1}});
  world.step(1e-3F);
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(1, 0.01));
  CHECK_THAT(disk(world, 1).velocity.y, WithinAbs(impulse, 0.01));
  CHECK_THAT(disk(world, 1).spin, WithinAbs(-2 * impulse, 0.01));
  CHECK_THAT(disk(world, 0).spin, WithinAbs(6 - 2 * impulse, 0.01));
}

TEST_CASE("Each of the four walls turns a disk the way that it rolls", "[response]") {
  const Vec2 toward = GENERATE(Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1});
  const Vec2 left{-toward.y, toward.x};
  World world = world_of({.size = {20, 20}, .friction = 1, .solver = GENERATE(from_range(solvers))},
                         {ball(Vec2{10, 10} + toward * 8, toward * 4 + left * 3, 1)});
  run(world, 30, frame);
  CHECK(length(disk(world, 0).velocity - (toward * -4 + left * 2)) < 1e-4);
  CHECK_THAT(disk(world, 0).spin, WithinAbs(-2, 1e-4));
}

TEST_CASE("Rough hits keep angular momentum, and never add energy", "[response]") {
  detail::Random random(GENERATE(1, 2));
  World world({.restitution = GENERATE(0.2F, 1.0F), .friction = 0.6F});
  for (Particle one : loose_rows(10, 10)) {
    one.position = (one.position - Vec2{5, 5} * pile_pitch) * 1.3F;
    one.velocity = Vec2{-one.position.y, one.position.x} * 0.3F - one.position;
    one.spin = random.uniform(-5, 5);
    one.mass *= random.uniform(1, 10);
    world.add(one);
  }
  const double turning = angular_momentum(world);
  const double at_first = energy(world);
  // The inelastic ones clump. Their contacts give back a little of what they took, and overlap is
  // undone by moving them, which is no impulse.
  const double tolerance = world.options().restitution == 1 ? 1e-5 : 5e-3;
  for (int step = 0; step < 60; ++step) {
    const double before = energy(world);
    world.step(frame);
    REQUIRE(energy(world) <= before + tolerance * at_first);
  }
  CHECK(energy(world) < 0.9 * at_first);
  CHECK_THAT(angular_momentum(world), WithinRel(turning, tolerance));
}

TEST_CASE("Friction only takes energy from a gas", "[response]") {
  World world = gas(1000, {.friction = 0.5F, .solver = GENERATE(from_range(solvers))});
  const double at_first = energy(world);
  for (int step = 0; step < 60; ++step) {
    const double before = energy(world);
    world.step(gas_dt);
    REQUIRE(energy(world) <= before * (1 + 1e-6));
  }
  CHECK(energy(world) < 0.8 * at_first);
}

TEST_CASE("Three disks stand as a pyramid only above the friction that statics asks for",
          "[response]") {
  // The upper contacts need tan(15°), which is 0.268.
  const float friction = GENERATE(0.2F, 0.35F);
  const float top = 1 + std::numbers::sqrt3_v<float>;
  World world =
      world_of({.size = {40, 10}, .gravity = {0, -10}, .restitution = 0, .friction = friction},
               {ball({19, 1}, {}, 1), ball({21, 1}, {}, 1), ball({20, top}, {}, 1)});
  run(world, 600, frame);
  CHECK_THAT(disk(world, 2).position.y, WithinAbs(friction > 0.268F ? top : 1, 0.02));
}

TEST_CASE("Without friction, a spin stays as it is, and costs no column until there is one",
          "[response]") {
  World world = gas(500, {.solver = GENERATE(from_range(solvers))});
  world.step(gas_dt);
  CHECK(world.particles().spin.empty());
  const double before = kinetic_energy(world);
  Particle top = disk(world, 7);
  top.spin = 100;
  world.set(world.id(7), top);
  CHECK_THAT(kinetic_energy(world) - before,
             WithinRel(top.mass * top.radius * top.radius / 4 * 1e4, 1e-5));
  run(world, 30, gas_dt);
  CHECK(disk(world, 7).spin == 100);
  CHECK(std::ranges::count(world.particles().spin, 0.0F) == 499);
}

}  // namespace carom::test
