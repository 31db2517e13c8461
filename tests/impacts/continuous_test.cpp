#include <numbers>

#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Restitution means the same at any speed, and in any units", "[impacts]") {
  const float unit = GENERATE(1e-10F, 1.0F, 1e10F);
  const float speed = GENERATE(1e-4F, 1.0F, 1e4F);
  World world = world_of({.restitution = 0.95F},
                         {{{0, 0}, {speed * unit, 0}, unit}, {{3 * unit, 0}, {}, unit}});
  run(world, 3, 1 / speed);
  CHECK_THAT(disk(world, 0).velocity.x / unit / speed, WithinAbs(0.025, 1e-6));
  CHECK_THAT(disk(world, 1).velocity.x / unit / speed, WithinAbs(0.975, 1e-6));
  CHECK_THAT(disk(world, 1).position.x / unit, WithinAbs(3 + 2 * 0.975, 1e-5));
}

TEST_CASE("A glancing hit takes its normal at the time of impact", "[impacts]") {
  // They touch when the line of centres is at 30 degrees, and equal masses leave at right angles.
  World world = world_of({}, {ball({-50, 0}, {100, 0}), ball({0, 0.5F})});
  world.step(1);
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(75, 0.01));
  CHECK_THAT(disk(world, 1).velocity.y, WithinAbs(25 * std::sqrt(3), 0.01));
}

TEST_CASE("A cradle sends out only its last ball, within one step", "[impacts]") {
  const int count = GENERATE(4, 1000);
  const float pitch = GENERATE(1.0F, 1.001F);
  World world = world_of({}, {ball({-2, 0}, {5, 0})});
  for (int at = 0; at < count; ++at) world.add(ball({pitch * at, 0}));
  world.step(1);
  CHECK_THAT(disk(world, count).velocity.x, WithinAbs(5, 1e-3));
  CHECK_THAT(kinetic_energy(world), WithinRel(12.5, 2e-7 * count));
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("A disk bounces several times in one step", "[impacts]") {
  World world = world_of({.size = {10, 10}}, {ball({5, 5}, {1000, 1000}, 0.1F)});
  world.step(frame);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(0.1 + 1000.0 / 60 - 14.7, 1e-4));
  CHECK(disk(world, 0).position.y == disk(world, 0).position.x);
  CHECK(world.statistics().wall_collisions == 4);
}

TEST_CASE("Bullets whose paths cross meet", "[impacts]") {
  World world = world_of({}, {ball({60, 100}, {3000, 0}, 0.1F), ball({100, 60}, {0, 3000}, 0.1F)});
  world.step(frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(0, 3));
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(3000, 3));
}

TEST_CASE("A struck disk strikes the next within the step, amid any number of others",
          "[impacts]") {
  World world = world_of({.size = {200, 200}},
                         {ball({10, 50}, {6000, 0}, 0.1F), ball({60, 50}), ball({90, 50})});
  scatter(
      world,
      {.count = GENERATE(0U, 6000U), .radius = 0.5F, .speed = 20, .region = Rect{0, 60, 200, 140}});
  world.step(frame);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(59.4, 1e-3));
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(89, 1e-3));
  CHECK_THAT(disk(world, 2).position.x, WithinAbs(111.6, 1e-3));
}

TEST_CASE("A fast disk does not cross one that has a later hit of its own", "[impacts]") {
  // 0 hits 1 at time 0.1, and 3 would hit 2 at time 0.9. But 1 gets to 2 first.
  World world = world_of(
      {}, {ball({-11, 0}, {100, 0}), ball({0, 0}), ball({30, 0}), ball({30, 1.09F}, {0, -0.1F})});
  world.step(1);
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(29, 5));
  CHECK_THAT(disk(world, 2).velocity.x, WithinAbs(100, 1));
}

TEST_CASE("A disk that rebounds meets one whose own hit comes later", "[impacts]") {
  // 0 is back from the wall at time 0.19, and gets to 1 at 0.46. 2 would only get there at 0.84.
  World world = world_of({.size = {100, 100}}, {ball({20, 50}, {-100, 0}, 1), ball({30, 50}, {}, 1),
                                                ball({30, 90}, {0, -45}, 1)});
  scatter(
      world,
      {.count = GENERATE(0U, 6000U), .radius = 0.1F, .speed = 0.2F, .region = Rect{40, 0, 60, 20}});
  world.step(1);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(28, 1e-3));
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(84, 1e-3));
}

TEST_CASE("A few fast disks end one long step where many short ones take them", "[impacts]") {
  int agreeing = 0;
  for (int seed = 0; seed < 200; ++seed) {
    World whole({.size = {30, 30}});
    scatter(whole,
            {.count = 4, .radius = 1, .speed = {0, 40}, .seed = static_cast<std::uint64_t>(seed)});
    World fine = world_of(whole.options(), disks(whole));
    whole.step(1);
    run(fine, 256, 1.0F / 256);
    double worst = 0;
    for (std::uint32_t index = 0; index < 4; ++index) {
      worst =
          std::max<double>(worst, length(disk(whole, index).position - disk(fine, index).position));
    }
    agreeing += worst < 0.1 ? 1 : 0;
  }
  CHECK(agreeing >= 199);  // Chaos may amplify the rounding of one.
}

TEST_CASE("No bullet gets through a fence of heavy disks", "[impacts]") {
  detail::Random random(GENERATE(1, 2, 3));
  World world({.size = {200, 100}});
  for (int at = 0; at < 50; ++at) world.add({{150, 1 + 2.0F * at}, {}, 0.95F, 1e12F});
  for (int count = 0; count < 300; ++count) {
    world.add(
        ball({random.uniform(1, 140), random.uniform(1, 99)}, random.direction() * 1e4F, 0.1F));
  }
  run(world, 20, frame);
  const ParticleSpans all = world.particles();
  CHECK(*std::max_element(all.x.begin(), all.x.end()) < 150.1F);
}

TEST_CASE("An elastic ball keeps its height through a hundred bounces", "[impacts]") {
  World world = world_of({.size = {10, 20}, .gravity = {0, -10}}, {ball({5, 10.5F})});
  run(world, 2830, 0.1F);
  const double since_apex = world.time() - 200 * std::numbers::sqrt2;
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(10.5 - 5 * since_apex * since_apex, 0.02));
  CHECK_THAT(energy(world), WithinRel(105, 1e-4));
}

TEST_CASE("A ball rebounds to the square of its restitution, and ends on the floor", "[impacts]") {
  const float restitution = GENERATE(0.3F, 0.8F);
  World world = world_of({.size = {10, 20}, .gravity = {0, -10}, .restitution = restitution},
                         {ball({5, 2.5F})});
  run(world, 45, frame);
  CHECK_THAT(energy(world) / 10 - 0.5, WithinRel(2.0 * restitution * restitution, 1e-4));
  run(world, 600, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(0.5, 1e-4));
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(0, 0.01));
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("An elastic gas keeps its energy under gravity, and its distance", "[impacts]") {
  World world = gas(1000, {.gravity = {30, -100}});
  const double before = energy(world);
  run(world, 300, gas_dt);
  CHECK_THAT(energy(world), WithinRel(before, 1e-5));
  PairFinder finder;
  const ParticleSpans all = world.particles();
  std::vector<float> cores(all.radius.begin(), all.radius.end());
  for (float& core : cores) core *= 0.999F;
  CHECK(finder.find(all.x, all.y, cores).empty());
}

TEST_CASE("The grid and brute force give the very same step", "[impacts]") {
  const Boundary boundary = GENERATE(Boundary::walls, Boundary::periodic, Boundary::open);
  const float dt = gas_dt * GENERATE(1, 5);
  World grid = gas(2500, {.boundary = boundary, .restitution = 0.95F});
  grid.add({{300, 200}, {40, 0}, 30});
  scatter(grid, {.count = 50, .radius = 0.3F, .speed = 3000});
  WorldOptions options = grid.options();
  options.broadphase = Broadphase::brute;
  World brute = world_of(options, disks(grid));
  run(grid, 3, dt);
  run(brute, 3, dt);
  CHECK(grid.statistics().rounds > 3);
  CHECK(grid.state_hash() == brute.state_hash());
}

TEST_CASE("A long step is split from the first, and a short one is not", "[impacts]") {
  World world = gas(2000, {});
  world.step(10 * gas_dt);
  CHECK(world.statistics().parts >= 4);
  world.step(gas_dt / 2);
  CHECK(world.statistics().parts == 1);
}

TEST_CASE("A step with too many pairs for one part is split, not refused", "[impacts]") {
  World world({.size = {2000, 2000}, .max_pairs = 20'000});
  scatter(world, {.count = 2000, .radius = 0.1F, .speed = 1000});
  world.step(1);
  CHECK(world.statistics().parts > 1);
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("A bullet with more hits than one part allows is still followed", "[impacts]") {
  World world = world_of({.size = {2, 10}}, {ball({1, 5}, {3000.25F, 0})});
  world.step(1);
  CHECK(world.statistics().wall_collisions == 3000);
  CHECK(world.statistics().limited_steps == 0);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(1.25, 0.02));
}

TEST_CASE("A wedged row collapses, and the statistics show that it lost its energy", "[impacts]") {
  // A row that fills its box can only pass its momentum to and fro, in no time at all.
  World world =
      world_of({.size = {3, 10}}, {ball({0.5F, 5}, {1, 0}), ball({1.5F, 5}), ball({2.5F, 5})});
  world.step(1);
  CHECK(world.statistics().limited_steps == 1);
  CHECK(kinetic_energy(world) < 1e-6);  // It has become a contact.
  for (const Particle& one : disks(world))
    CHECK((one.position.x >= 0.5F && one.position.x <= 2.5F));
}

}  // namespace carom::test
