#include "support/crowd.hpp"
#include "support/obstacles.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Seams between tiles do not catch", "[obstacles]") {
  const float speed = GENERATE(5.0F, 400.0F);
  const Vec2 lift = GENERATE(Vec2{}, Vec2{0, 1});
  const bool are_segments = GENERATE(false, true);
  World world({.gravity = {0, -10}, .restitution = 0, .solver = GENERATE(from_range(solvers))});
  for (int tile = 0; tile < 410; ++tile) {
    const float x = tile;
    world.obstacles().add(
        {.shape = are_segments ? Shape(Segment{{x, 0}, {x + 1, 0}}) : Rect{x, -1, 1, 1},
         .velocity = lift});
  }
  world.add(ball({1, 0.5F}, Vec2{speed, 0} + lift));
  for (int step = 1; step <= 60; ++step) {
    world.step(frame);
    REQUIRE_THAT(disk(world, 0).position.y, WithinAbs(0.5 + lift.y * step / 60, 0.002));
  }
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(speed, 1e-5F));
}

TEST_CASE("A disk rolls down a slope of segments at two thirds of gravity's pull", "[obstacles]") {
  World world({.gravity = {0, -10}, .restitution = 0, .friction = 1});
  const Vec2 along{0.8F, -0.6F};
  for (int piece = -1; piece < 20; ++piece)
    world.obstacles().add({Segment{along * piece, along * (piece + 1)}});
  world.add(ball(Vec2{0.6F, 0.8F} * 0.5F));
  run(world, 120, frame);
  CHECK_THAT(length(disk(world, 0).velocity), WithinRel(2 * 6 * 2 / 3.0, 0.01));
  CHECK_THAT(disk(world, 0).spin, WithinRel(-16.0, 0.01));
}

TEST_CASE("A disk slides off a round obstacle at two thirds of its height", "[obstacles]") {
  World world({.gravity = {0, -10}, .restitution = 0});
  world.obstacles().add({Circle{{0, 0}, 9.5F}});
  world.add(ball({0, 10}, {0.3F, 0}));
  run(world, 330, frame);
  REQUIRE(disk(world, 0).position.y < 0);
  // There its speed is sqrt(2/3 g R), of which two thirds are sideways.
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(std::sqrt(200 / 3.0) * 2 / 3, 0.01));
}

TEST_CASE("A lift carries its load, and a belt drags it to a third of its speed", "[obstacles]") {
  World world({.gravity = {0, -10},
               .restitution = 0,
               .friction = 0.5F,
               .solver = GENERATE(from_range(solvers))});
  world.obstacles().add({.shape = Rect{-50, -1, 100, 1}, .velocity = {3, 1}});
  world.add(ball({0, 0.5F}));
  run(world, 180, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(3.5, 0.01));
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(1, 0.01));
}

TEST_CASE("A heavy disk and bullets press no grain through a funnel", "[obstacles][serial]") {
  World world({.gravity = {0, -10},
               .restitution = 0.3F,
               .friction = 0.2F,
               .solver = GENERATE(from_range(solvers))});
  add_loop(world, {{0, 0}, {12, 20}, {-12, 20}});
  scatter(world, {.count = 100, .radius = {0.2F, 0.4F}, .region = Rect{-5, 9, 10, 7}});
  world.add(ball({0, 18}, {0, -30}, 1.5F, 1000));
  for (int step = 0; step < 180; ++step) {
    if (step > 90 && step % 10 == 0) world.add(ball({step / 60.0F, 19}, {-200, -2000}, 0.2F, 5));
    world.step(frame);
  }
  for (const Particle& one : disks(world)) {
    CHECK(one.position.y > std::abs(one.position.x) * 20 / 12);
    CHECK(one.position.y < 20);
  }
}

TEST_CASE("Where a piston crushes disks, what is fixed wins, and the step says so", "[obstacles]") {
  const bool is_at_wall = GENERATE(false, true);
  const unsigned count = GENERATE(1U, 3U);
  World world({.size = {is_at_wall ? 10.0F : 20.0F, 10},
               .restitution = GENERATE(0.0F, 1.0F),
               .solver = GENERATE(from_range(solvers))});
  if (!is_at_wall) world.obstacles().add({Segment{{10, 0}, {10, 10}}});
  world.obstacles().add({.shape = Rect{-20, -20, 24, 50}, .velocity = {4, 0}});
  for (unsigned number = 0; number < count; ++number) world.add(ball({9 - 1.5F * number, 5}));

  Statistics totals;
  for (int step = 0; step < 100; ++step) {
    world.step(frame);
    totals += world.statistics();
    REQUIRE(world.statistics().crushed_particles == world.events().crushed.size());
    if (step < 40) REQUIRE(world.events().crushed.empty());
    for (const Particle& one : disks(world)) REQUIRE(one.position.x < 9.5 + 0.13);
  }
  CHECK(totals.crushed_particles == count);
  CHECK(world.events().crushed.front() == world.id(0));
}

TEST_CASE("A row of disks that a piston squeezes is crushed, and one that it only shoves is not",
          "[obstacles]") {
  const float speed = GENERATE(0.3F, 3.0F);
  const float dt = GENERATE(values({frame / 4, frame}));
  const bool has_room = GENERATE(false, true);
  CAPTURE(speed, dt, has_room);
  World world({.size = {has_room ? 40.0F : 20.0F, 2},
               .gravity = {0, GENERATE(0.0F, -10.0F)},
               .restitution = 0});
  for (int number = 0; number < 5; ++number) world.add(ball({19 - 2.0F * number, 1}, {}, 1));
  world.obstacles().add({.shape = Rect{8, -1, 2, 4}, .velocity = {speed, 0}});
  // Each of the four contacts takes a quarter of the piston's way.
  while (world.time() * speed < 4 * 0.15) {
    world.step(dt);
    REQUIRE(world.events().crushed.empty());
  }
  while (world.time() * speed < 4 * 0.6) world.step(dt);
  CHECK(world.events().crushed.size() == (has_room ? 0 : 5));
}

TEST_CASE("A player that pins a disk to a wall, and stops, does not send it through",
          "[obstacles]") {
  World world({.restitution = 0, .solver = GENERATE(from_range(solvers))});
  world.obstacles().add(
      {GENERATE(Shape(Segment{{20, -50}, {20, 50}}), Shape(Rect{20, -50, 0.5F, 100}))});
  const ColliderId player = world.obstacles().add({Rect{10, -3, 6, 6}});
  world.add(ball({18.5F, 0}, {}, 1));
  for (int step = 0; step < 50; ++step) {
    world.obstacles().move_and_slide(player, {0.1F, 0});
    world.step(frame);
    REQUIRE(disk(world, 0).position.x < 19.3F);
  }
}

TEST_CASE("A disk that is squeezed out does not shoot off", "[obstacles]") {
  World world({.size = {20, 200}, .restitution = 0, .friction = 0.5F});
  world.obstacles().add({.shape = Circle{{14, 100}, 3}, .velocity = {6, 0}});
  world.add(ball({19, 100 + GENERATE(0.3F, 0.6F, 1.0F, 1.5F)}, {}, 1));
  for (int step = 0; step < 40; ++step) {
    world.step(frame);
    REQUIRE(length(disk(world, 0).velocity) < 5 * 6);
  }
}

TEST_CASE("Nor do those of a crowd that a piston jams", "[obstacles]") {
  World world({.size = {12, 6}, .restitution = 0});
  scatter(world, {.count = 5, .radius = 1, .region = Rect{4, 0, 8, 6}});
  world.obstacles().add({.shape = Rect{-20, -5, 24, 16}, .velocity = {2, 0}});
  for (int step = 0; step < 220; ++step) {
    world.step(frame);
    for (const Particle& one : disks(world)) REQUIRE(length(one.velocity) < 10 * 2);
  }
}

TEST_CASE("No load takes a disk around the end of a shelf that meets a wall", "[obstacles]") {
  World world({.size = {12, 100}, .restitution = 0});
  world.obstacles().add({Segment{{0, 50}, {12, 50}}});
  scatter(world,
          {.count = 40, .radius = 1, .region = Rect{0, 50, 12, 25}, .seed = GENERATE(1U, 2U)});
  world.obstacles().add({.shape = Rect{-5, 76, 22, 50}, .velocity = {0, -20}});
  run(world, 80, frame);
  for (const Particle& one : disks(world)) CHECK(one.position.y > 50.7F);
}

TEST_CASE("A blade that passes a pinned disk within a step has crushed it", "[obstacles]") {
  World world({.restitution = 0, .solver = GENERATE(from_range(solvers))});
  world.obstacles().add({Segment{{1, -5}, {1, 5}}});
  world.obstacles().add({.shape = Segment{{-4, -5}, {-4, 5}}, .velocity = {600, 0}});
  world.add(ball({0, 0}, {}, 1));
  world.step(frame);
  CHECK(world.statistics().crushed_particles == 1);
  CHECK(disk(world, 0).position.x < 0.3F);
}

TEST_CASE("A disk comes to rest in a narrow wedge", "[obstacles]") {
  World world({.gravity = {0, -100}, .restitution = 0, .solver = GENERATE(from_range(solvers))});
  add_loop(world, {{0, 0}, {2, 40}, {-2, 40}});
  world.add(ball({0, 25}, {}, 1));
  run(world, 300, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(std::hypot(1, 20), 0.3));
  CHECK(length(disk(world, 0).velocity) < 2);
}

TEST_CASE("No steering takes a disk through a gap that is narrower than itself", "[obstacles]") {
  const float gap = GENERATE(0.95F, 0.995F);
  const float speed = GENERATE(5.0F, 300.0F);
  World world = world_of({.restitution = GENERATE(0.0F, 1.0F)}, {ball({0, 2})});
  world.obstacles().add({Rect{-5, -5, 5 - gap / 2, 5}});
  world.obstacles().add({Rect{gap / 2, -5, 5, 5}});
  for (int step = 0; step < 200; ++step) {
    world.set(world.id(0), ball(disk(world, 0).position, {0, -speed}));
    world.step(frame);
    REQUIRE(disk(world, 0).position.y > std::sqrt(1 - gap * gap) / 2 - 0.01F);
  }
}

TEST_CASE("One-way tiles and segments are one platform", "[obstacles]") {
  const bool are_segments = GENERATE(false, true);
  World world = world_of({.restitution = 0}, {ball({2.5F, -1}, {5, GENERATE(0.3F, 2.0F)})});
  for (int tile = 0; tile < 60; ++tile) {
    const float x = tile;
    world.obstacles().add(
        {.shape = are_segments ? Shape(Segment{{x, 0}, {x + 1, 0}}) : Rect{x, -0.2F, 1, 0.2F},
         .one_way = {0, 1}});
  }
  const Vec2 before = disk(world, 0).velocity;
  run(world, 400, frame);
  CHECK(disk(world, 0).velocity == before);
}

TEST_CASE("A one-way platform holds a disk that grows on it", "[obstacles]") {
  World world = world_of({.gravity = {0, -10}, .restitution = 0}, {ball({0, 0.5F})});
  world.obstacles().add({.shape = Rect{-5, -1, 10, 1}, .one_way = {0, 1}});
  run(world, GENERATE(30, 300), frame);
  const float radius = GENERATE(0.75F, 3.0F);
  world.set(world.id(0), ball({0, 0.5F}, {}, radius));
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(radius, 0.01));
}

TEST_CASE("A disk that is added inside tiles is moved out, and gains no speed", "[obstacles]") {
  World world({.solver = GENERATE(from_range(solvers))});
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 10; ++column)
      world.obstacles().add({Rect{column * 2.0F, row * 2.0F, 2, 2}});
  }
  world.add(ball({9.9F, 7}));
  world.add(ball({-0.2F, 3}));
  run(world, 8, frame);  // That is 7 radii.
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(10.5, 0.05));
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(-0.5, 0.01));
  CHECK(kinetic_energy(world) == 0);
}

TEST_CASE("A player pushes disks, and they cannot push it", "[obstacles]") {
  const float stride = GENERATE(0.1F, 3.0F);
  World world({.restitution = 0, .solver = GENERATE(from_range(solvers))});
  Space& obstacles = world.obstacles();
  const ColliderId player = obstacles.add({Rect{-1, -1, 1, 2}});
  obstacles.add({.shape = Rect{1, -5, 1, 10}, .sensor = true});
  world.add(ball({2, 0}, {-1, 0}, 0.5F, 1e6F));
  for (int step = 0; step < 30; ++step) {
    obstacles.move_and_slide(player, {stride, 0});
    world.step(frame);
  }
  const float front = position_of(obstacles.get(player).shape).x + 1;
  CHECK_THAT(front, WithinRel(30 * stride, 1e-5F));
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(front + 0.5, 0.01));
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(stride / frame, 1e-3F));
}

TEST_CASE("A crowd that is steered at a player stays out of it, and out of itself", "[obstacles]") {
  World world({.size = {60, 60}, .restitution = 0});
  const Circle player{{30, 30}, 2};
  world.obstacles().add({player});
  scatter(world, {.count = 1000, .radius = 0.5F});
  Statistics totals;
  for (int step = 0; step < 240; ++step) {
    steer(world, player.centre, 3);
    world.step(frame);
    totals += world.statistics();
  }
  CHECK(world.query(Circle{player.centre, 3}).size() >= 12);
  CHECK(deepest_in(world, player) < 0.05);
  CHECK(worst_overlap(world) < 0.1);
  CHECK(totals.parts < 260);
}

TEST_CASE("A fast plough sweeps up disks at rest without driving one into another", "[obstacles]") {
  const float dt = GENERATE(1.0F / 60, 1.0F / 30, 0.25F);
  World world({.size = {3000, 200}, .restitution = GENERATE(0.0F, 0.3F)});
  world.obstacles().add({.shape = Segment{{100, 0}, {100, 200}}, .velocity = {1000, 0}});
  for (int at = 0; at < 5; ++at) world.add(ball({150 + 11.0F * at, 100}, {}, 5));
  while (world.time() < 1) {
    world.step(dt);
    for (std::uint32_t index = 1; index < 5; ++index)
      REQUIRE(disk(world, index).position.x - disk(world, index - 1).position.x > 10 - 0.3 * 5);
  }
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("A floor of tiles has the friction of a whole one", "[obstacles]") {
  const float dt = GENERATE(1.0F / 60, 1.0F / 240);
  const float speed = GENERATE(1000.0F, 3000.0F);
  World world({.gravity = {0, -500}, .restitution = 0.3F, .friction = 0.3F});
  for (int tile = 0; tile < 200; ++tile) world.obstacles().add({Rect{20.0F * tile, 0, 20, 100}});
  world.add(ball({50, 105}, {speed, 0}, 5));
  run(world, static_cast<int>(std::lround(1 / dt)), dt);
  CHECK_THAT(speed - disk(world, 0).velocity.x, WithinRel(0.3 * 500, 0.01));
}

}  // namespace carom::test
