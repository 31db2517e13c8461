// Overlap that the caller made.

#include "platform/random.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Overlap is undone by at most a radius a step, whatever dt is", "[contacts]") {
  const float dt = GENERATE(as<float>{}, frame, 10.0F);
  World world = world_of({.restitution = GENERATE(0.0F, 1.0F)},
                         {ball({20, 0}, {}, 12, 144), ball({0, 0}, {}, 66, 4356)});
  CAPTURE(dt, world.options().restitution);
  world.step(dt);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(20 + 12, 0.1));
  CHECK(disk(world, 0).position.x <= 20 + 12);
  run(world, 20, dt);
  CHECK_THAT(disk(world, 0).position.x - disk(world, 1).position.x, WithinAbs(12 + 66, 0.12));
  CHECK(kinetic_energy(world) == 0);
}

TEST_CASE("Disks that are spawned on each other part, and gain no speed", "[contacts]") {
  const float spread = GENERATE(0.0F, 1.0F);
  detail::Random random(1);
  World world({.size = {100, 100}, .restitution = GENERATE(0.0F, 1.0F)});
  for (int count = 0; count < 60; ++count) {
    world.add(ball(Vec2{50, 50} + random.direction() * random.uniform(0, spread)));
  }
  for (int step = 0; step < 200; ++step) {
    world.step(frame);
    REQUIRE(rms_speed(world) < 1e-3);
  }
  CHECK(worst_overlap(world) < 0.05);
}

TEST_CASE("Thousands on one spot spread out, with few pairs and no more energy", "[contacts]") {
  constexpr int count = 3000;
  const float speed = GENERATE(0.0F, 1.0F);
  detail::Random random(1);
  World world({.restitution = 0.5F});
  for (int at = 0; at < count; ++at) world.add(ball({}, random.direction() * speed));
  for (int step = 0; step < 40; ++step) {
    const std::vector<Particle> before = disks(world);
    world.step(frame);
    REQUIRE(world.statistics().pairs < 32 * count);
    REQUIRE(world.statistics().parts < 4);
    REQUIRE(kinetic_energy(world) <= 0.5001 * count * speed * speed + 1e-9);
    for (std::uint32_t index = 0; index < count; ++index)
      REQUIRE(length(disk(world, index).position - before[index].position) <
              0.5 + 4 * speed * frame);
  }
  CHECK(world.query(Circle{{}, 3}).size() < count / 10);
}

TEST_CASE("A heap on the floor of a narrow box rises to a pile", "[contacts]") {
  World world({.size = {20, 100}, .gravity = {0, -10}, .restitution = 0.2F});
  world.add(std::vector(400, ball({10, 1})));
  run(world, 600, frame);
  CHECK(mean_overlap(world) < 0.01);
}

TEST_CASE("A pile that the discrete solver has crushed recovers", "[contacts][serial]") {
  World world({.size = Vec2{10, 60} * pile_pitch,
               .gravity = pile_gravity * 4,
               .restitution = 0,
               .friction = GENERATE(0.0F, 0.5F),
               .solver = Solver::discrete});
  world.add(loose_rows(10, 40));
  run(world, 200, pile_dt);
  REQUIRE(worst_overlap(world) > 1);
  WorldOptions options = world.options();
  options.solver = Solver::continuous;
  world.set_options(options);
  run(world, 600, pile_dt);
  CHECK(mean_overlap(world) < 0.01);
  CHECK(worst_overlap(world) < 0.05);
}

}  // namespace carom::test
