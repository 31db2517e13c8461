#include <numbers>

#include "support/obstacles.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A bullet bounces off a thin wall, at its time of impact", "[obstacles]") {
  World world;
  world.obstacles().add(
      {GENERATE(Shape(Rect{9.95F, -5, 0.1F, 10}), Shape(Segment{{9.95F, -5}, {9.95F, 5}}))});
  const float speed = GENERATE(1e3F, 1e5F);
  world.add(ball({0, 0}, {speed, 0}, 0.1F));
  world.step(frame);
  CHECK_THAT(disk(world, 0).position.x, WithinRel(2 * 9.85 - speed / 60.0, 1e-4));
  CHECK(disk(world, 0).velocity == Vec2{-speed, 0});
  CHECK(world.statistics().wall_collisions == 1);
}

TEST_CASE("Corners, ends and circles reflect a disk about the line of centres", "[obstacles]") {
  // Each is hit at 45 degrees, at the origin.
  const float side = 2 / std::numbers::sqrt2_v<float>;
  World world({.solver = GENERATE(from_range(solvers))});
  world.obstacles().add({GENERATE_COPY(Shape(Rect{0, -4, 4, 4}), Shape(Segment{{0, 0}, {3, -3}}),
                                       Shape(Vec2{}), Shape(Circle{{side, -side}, 2}))});
  world.add(ball({-3, side / 4}, {6, 0}));
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(0, 0.03));
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(6, 0.03));
}

TEST_CASE("A disk that passes an obstacle by a hair is left alone", "[obstacles]") {
  World world({.gravity = {GENERATE(0.0F, 5.0F), 0}});
  world.obstacles().add({GENERATE(Shape(Circle{{0, -1}, 1}), Shape(Rect{0, -1, 1, 1}))});
  world.add(ball({-3, 0.5001F}, {GENERATE(6.0F, 600.0F), 0}));
  run(world, 60, frame);
  CHECK(disk(world, 0).velocity.y == 0);
}

TEST_CASE("A bat gives a ball 1 + restitution times its own speed", "[obstacles]") {
  const float restitution = GENERATE(0.0F, 0.5F, 1.0F);
  const float speed = GENERATE(10.0F, 5000.0F);
  World world({.wall_restitution = restitution, .solver = GENERATE(from_range(solvers))});
  const ColliderId bat =
      world.obstacles().add({.shape = Circle{{0, 0}, 1}, .velocity = {speed, 0}});
  world.add(ball({5, 0}));
  run(world, 30, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(speed * (1 + restitution), 1e-4F));
  CHECK_THAT(position_of(world.obstacles().get(bat).shape).x, WithinRel(speed / 2, 1e-5F));
}

TEST_CASE("Elastic disks keep their energy among obstacles, under gravity", "[obstacles]") {
  const float unit = GENERATE(1.0F, 0.001F);
  World world({.gravity = Vec2{0, -10} * unit});
  add_diamond(world, 20 * unit);
  world.obstacles().add({Circle{Vec2{3, -8} * unit, 2 * unit}});
  world.obstacles().add({Rect{-8 * unit, -4 * unit, 3 * unit, 2 * unit}});
  scatter(world, {.count = 20,
                  .radius = 0.5F * unit,
                  .speed = 15 * unit,
                  .region = Rect{-8 * unit, 0, 16 * unit, 8 * unit}});
  const double before = energy(world);
  run(world, 1200, frame);
  CHECK_THAT(energy(world), WithinRel(before, 1e-3));
}

TEST_CASE("No speed takes a disk out of a box of segments", "[obstacles][serial]") {
  const float speed = GENERATE(1e2F, 1e4F, 1e6F, 1e9F);
  const Vec2 drift = GENERATE(Vec2{}, Vec2{300, 100});
  World world({.restitution = GENERATE(0.0F, 1.0F), .solver = GENERATE(from_range(solvers))});
  add_diamond(world, 10, drift);
  scatter(world,
          {.count = 6, .radius = {0.1F, 0.5F}, .speed = speed, .region = Rect{-4, -4, 8, 8}});
  run(world, 3, frame);
  for (const Particle& one : disks(world)) {
    const Vec2 inside = one.position - drift * (3 * frame);
    CHECK(std::abs(inside.x) + std::abs(inside.y) < 10);
  }
}

TEST_CASE("Obstacles have materials, and by default that of the walls", "[obstacles]") {
  const auto rebound = [solver = GENERATE(from_range(solvers))](std::optional<Material> material,
                                                                std::optional<Material> of_walls) {
    World world({.wall_restitution = 0.25F,
                 .solver = solver,
                 .material_pairs = {{{0, 1}, 0.5F}, {{2, 0}, 0.75F}},
                 .wall_material = of_walls});
    world.obstacles().add({.shape = Rect{1, -1, 1, 2}, .material = material});
    world.add(ball({0, 0}, {8, 0}));
    run(world, 10, frame);
    return disk(world, 0).velocity.x / -8;
  };
  CHECK(rebound({}, {}) == 0.25F);
  CHECK(rebound(1, {}) == 0.5F);
  CHECK(rebound({}, 2) == 0.75F);
  CHECK(rebound(7, 2) == 0.25F);
}

TEST_CASE("A one-way obstacle lets a disk up, and then holds it", "[obstacles]") {
  World world({.gravity = {0, -10}, .restitution = 0, .solver = GENERATE(from_range(solvers))});
  world.obstacles().add(
      {.shape = GENERATE(Shape(Segment{{-5, 2}, {5, 2}}), Shape(Rect{-5, 1, 10, 1})),
       .one_way = {0, 1}});
  world.add(ball({0, 0}, {0, 10}));
  run(world, 180, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(2.5, 0.005));
}

TEST_CASE("A disk meets an obstacle across a periodic edge", "[obstacles]") {
  World world(
      {.size = {10, 10}, .boundary = Boundary::periodic, .solver = GENERATE(from_range(solvers))});
  world.obstacles().add({Rect{0, 0, 1, 10}});
  world.add(ball({8, 5}, {3, 0}));
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(8, 0.06));
  CHECK(disk(world, 0).velocity == Vec2{-3, 0});
}

TEST_CASE("A disk that goes most of a period in a step still meets a wall", "[obstacles]") {
  World world(
      {.size = {40, 40}, .boundary = Boundary::periodic, .solver = GENERATE(from_range(solvers))});
  world.obstacles().add({Segment{{20, 0}, {20, 40}}});
  world.add(ball({10, 20}, {1500, 0}));
  world.step(frame);
  CHECK(disk(world, 0).velocity.x == -1500);
  CHECK(world.unwrapped_position(world.id(0)).x < 19.6);
}

TEST_CASE("A bullet that starts deep in a moving obstacle does not pass it", "[obstacles]") {
  World world;
  world.obstacles().add({.shape = Segment{{-5, 0}, {5, 0}}, .velocity = {0.001F, 0}});
  world.add(ball({0, 0.6F}, {0, -600}, 1));
  world.step(frame);
  CHECK(disk(world, 0).position.y > 0);
}

TEST_CASE("Drag does not slow an obstacle", "[obstacles]") {
  World world({.restitution = 0, .drag = 20});
  world.obstacles().add({.shape = Segment{{0, -5}, {0, 5}}, .velocity = {6, 0}});
  world.add(ball({1, 0}));
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(6.5, 0.01));
}

}  // namespace carom::test
