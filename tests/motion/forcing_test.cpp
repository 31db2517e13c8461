// What acts on single disks: gravity scales, forces, drags, pins and fixed rotations.

#include <limits>
#include <numbers>
#include <utility>

#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A disk flies by its own gravity, force and drag, at any step", "[motion]") {
  const int steps = GENERATE(1, 7, 600);
  World world = world_of(
      {.gravity = {0, -10}, .solver = GENERATE(from_range(solvers))},
      {{.position = {0, 0}, .radius = 1, .mass = 2, .gravity_scale = 0.25F, .force = {6, 0}},
       {.position = {0, 90}, .velocity = {4, 0}, .radius = 1, .spin = 8, .drag = 0.1F},
       {.position = {90, 0}, .radius = 1}});
  run(world, steps, 2.0F / steps);
  CHECK(length(disk(world, 0).position - Vec2{6, -5}) < 1e-4);
  CHECK(length(disk(world, 0).velocity - Vec2{6, -5}) < 1e-4);
  const float left = std::exp(-0.2F);
  CHECK(length(disk(world, 1).velocity - Vec2{4 * left, -100 * (1 - left)}) < 1e-3);
  CHECK(length(disk(world, 1).position - Vec2{40 * (1 - left), 90 - 200 + 1000 * (1 - left)}) <
        2e-3);
  CHECK_THAT(disk(world, 1).spin, WithinAbs(8 * left, 1e-4));
  CHECK_THAT(disk(world, 2).position.y, WithinAbs(-20, 1e-4));
}

TEST_CASE("A disk's drag adds to the world's, and any gives the terminal speed", "[motion]") {
  const float own = GENERATE(3.0F, 1e3F, 1e9F);
  World world = world_of({.drag = 1}, {{.radius = 1, .mass = 2, .drag = own, .force = {12, 0}}});
  run(world, 300, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(6 / (1 + own), 0.01F));
}

TEST_CASE("Under forces and drags, a hit converges with the square of the step", "[motion]") {
  const auto after = [](int steps, float shift) {
    World world = world_of(
        {}, {{.velocity = {3, 0}, .radius = 0.5F, .mass = 1, .drag = 0.7F, .force = {1, 0.4F}},
             {.position = {2.5F + shift, 0.6F}, .radius = 0.5F, .mass = 2, .force = {-2, 0}}});
    run(world, steps, 1.0F / steps);
    return disk(world, 0).velocity;
  };
  // The error depends on when in its step the hit comes.
  const auto error = [&](int steps) {
    double sum = 0;
    for (int trial = 0; trial < 20; ++trial)
      sum += length(after(steps, 0.03F * trial) - after(512, 0.03F * trial));
    return sum / 20;
  };
  CHECK(error(16) < 0.01);
  CHECK(error(64) < error(16) / 10);
}

TEST_CASE("A ball bounces under its own force as under gravity", "[motion]") {
  const int steps = GENERATE(1, 10, 300);
  World world = world_of({.size = {10, 10}},
                         {{.position = {5, 5.5F}, .radius = 0.5F, .mass = 3, .force = {0, -30}}});
  run(world, steps, 4.5F / steps);
  // It lands at the times 1 and 3, and is at its top at 4.
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(5.5 - 5 * 0.25, 1e-3));
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(-5, 1e-3));
}

TEST_CASE("Forces can be written in place, and a world that has none keeps none", "[motion]") {
  World world = world_of({}, {ball({0, 0}, {}, 1, 4)});
  const std::vector<std::byte> plain = world.snapshot();
  REQUIRE(world.particles().fx.size() == 1);
  CHECK(world.snapshot() == plain);
  world.step(1);
  CHECK(std::as_const(world).particles().fx.empty());

  world.particles().fy[0] = 8;
  run(world, 2, 1);
  CHECK(disk(world, 0).force == Vec2{0, 8});
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(4, 1e-5));
}

TEST_CASE("A force that is not finite is refused by name, and changes nothing", "[motion]") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  World world =
      world_of({.solver = GENERATE(from_range(solvers))}, {ball({0, 0}, {1, 0}), ball({5, 0})});
  CHECK_THAT(refusal([&] { world.add({.radius = 1, .force = {nan, 0}}); }), StartsWith("force is"));
  CHECK_THAT(refusal([&] { world.add({.radius = 1, .drag = -1}); }), StartsWith("drag is -1"));
  world.particles().fy[1] = GENERATE(std::numeric_limits<float>::quiet_NaN(), 1e38F);
  CHECK_THAT(refusal([&] { world.step(1); }), mentions("index 1") && mentions("the force"));
  CHECK((world.steps() == 0 && disk(world, 0).position == Vec2{}));
}

TEST_CASE("A pinned disk stays where it is, and a ball rebounds from it in full", "[motion]") {
  const Vec2 place{0.25F, 5};  // It sticks out of the wall.
  World world = world_of(
      {.size = {10, 10}, .gravity = {-3, 0}, .solver = GENERATE(from_range(solvers))},
      {{.position = place,
        .velocity = {1, 1},
        .radius = 1,
        .mass = 0.01F,
        .force = {9, 9},
        .pinned = true},
       {.position = {4, 5}, .velocity = {-4, 0}, .radius = 1, .mass = 50, .gravity_scale = 0},
       {.position = {0.5F, 5.5F}, .radius = 0.25F, .pinned = true}});
  world.obstacles().add({.shape = Rect{-3, 4, 1, 1}, .velocity = {2, 0}});
  run(world, 60, frame);
  CHECK((disk(world, 0).position == place && disk(world, 0).velocity == Vec2{}));
  CHECK(disk(world, 2).position == Vec2{0.5F, 5.5F});
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(4, 1e-4));
}

TEST_CASE("Pinned disks bear a load, and sleep under it", "[motion]") {
  World world = world_of({.gravity = {0, -10}, .restitution = 0.3F},
                         {{.position = {-0.6F, 0}, .radius = 0.5F, .pinned = true},
                          {.position = {0.6F, 0}, .radius = 0.5F, .pinned = true},
                          ball({0, 1.5F}, {}, 0.5F, 800)});
  run(world, 240, frame);
  CHECK(world.statistics().sleeping == 3);
  CHECK_THAT(disk(world, 2).position.y, WithinAbs(0.8, 0.01));
  REQUIRE(world.contacts().size() == 2);
  for (const LastingContact& contact : world.contacts())
    CHECK_THAT(contact.normal_force, WithinRel(8000.0 / 2 / 0.8, 0.02));
}

TEST_CASE("A disk with a fixed rotation slides, and as a motor drives itself", "[motion]") {
  const float spin = GENERATE(0.0F, -6.0F);
  World world =
      world_of({.size = {40, 10}, .gravity = {0, -10}, .restitution = 0, .friction = 0.5F},
               {{.position = {2, 0.5F},
                 .velocity = {5, 0},
                 .radius = 0.5F,
                 .spin = spin,
                 .fixed_rotation = true}});
  run(world, 180, frame);
  const float end = -spin / 2;
  const float slipping = (5 - end) / 5;
  CHECK(disk(world, 0).spin == spin);
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(end, 1e-3));
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(2 + 3 * end + 2.5 * slipping * slipping, 0.01));
}

TEST_CASE("A pinned motor brings a disk that is pressed on it to its own surface speed",
          "[motion]") {
  World world = world_of({.restitution = 0, .friction = 1, .drag = GENERATE(0.0F, 0.01F)},
                         {{.radius = 1, .spin = 3, .pinned = true, .fixed_rotation = true},
                          {.position = {1.5F, 0}, .radius = 0.5F, .mass = 1, .force = {-20, 0}},
                          {.position = {1.5F, 4}, .radius = 0.1F, .pinned = true},
                          {.position = {1.5F, -4}, .radius = 0.1F, .pinned = true}});
  // Two ropes keep it from going round.
  for (const std::uint32_t anchor : {2, 3}) world.link({world.id(anchor), world.id(1), 0});
  run(world, 120, frame);
  CHECK(disk(world, 0).spin == 3);
  CHECK_THAT(disk(world, 1).spin, WithinAbs(-6, 0.03));
}

TEST_CASE("An angle follows the spin only in a world that tracks it", "[motion]") {
  const bool is_tracked = GENERATE(false, true);
  World world = world_of({.size = {90, 10},
                          .gravity = {3, -10},
                          .restitution = 0,
                          .friction = 1,
                          .track_angles = is_tracked},
                         {{.position = {2, 0.5F}, .radius = 0.5F, .angle = 1}});
  run(world, 180, frame);
  const double rolled = is_tracked ? (disk(world, 0).position.x - 2) / 0.5 : 0;
  CHECK(std::abs(disk(world, 0).angle) <= 2 * std::numbers::pi);
  CHECK_THAT(std::remainder(disk(world, 0).angle - (1 - rolled), 2 * std::numbers::pi),
             WithinAbs(0, 0.05));
}

TEST_CASE("A crowd that is pulled together sleeps, and a new force wakes it", "[motion][serial]") {
  const auto [restitution, own_drag, world_drag] = GENERATE(
      std::tuple(1.0F, 2.0F, 0.0F), std::tuple(1.0F, 0.0F, 2.0F), std::tuple(0.2F, 1.0F, 0.0F));
  World world({.restitution = restitution, .drag = world_drag});
  scatter(world, {.count = 300,
                  .radius = {0.4F, 0.5F},
                  .mass = 1,
                  .region = Rect{-15, -15, 30, 30},
                  .drag = own_drag});
  const auto steer = [&](Vec2 target) {
    const ParticleSpans all = world.particles();
    for (std::size_t row = 0; row < all.size(); ++row) {
      const Vec2 way = target - Vec2{all.x[row], all.y[row]};
      all.fx[row] = 10 * way.x / std::max(1.0F, length(way));
      all.fy[row] = 10 * way.y / std::max(1.0F, length(way));
    }
    world.step(frame);
    REQUIRE(world.statistics().limited_steps == 0);
  };
  for (int step = 0; step < 2400; ++step) steer({});
  CHECK(world.statistics().sleeping == 300);
  CHECK((mean_overlap(world) < 0.005 && worst_overlap(world) < 0.05));
  for (int step = 0; step < 30; ++step) steer({20, 0});
  CHECK(momentum(world).x > 300);
}

TEST_CASE("Under drag, a disk keeps up with what it lies on, at any step", "[motion]") {
  const float dt = GENERATE(0.25F, frame);
  const bool is_belt = GENERATE(false, true);
  World world = world_of({.gravity = {0, -10}, .restitution = 0, .friction = 1, .drag = 2},
                         {{.position = {0, 0.5F}, .radius = 0.5F, .fixed_rotation = is_belt}});
  world.obstacles().add({.shape = Rect{-50, -1, 100, 1},
                         .velocity = is_belt ? Vec2{} : Vec2{0, 2},
                         .surface_velocity = is_belt ? Vec2{2, 0} : Vec2{}});
  run(world, static_cast<int>(3 / dt), dt);
  CHECK_THAT(length(disk(world, 0).velocity), WithinRel(2, 0.01));
}

TEST_CASE("A disk's drag and the world's add up in its terminal speed", "[motion]") {
  const float own = GENERATE(5.0F, 30.0F, 3000.0F);
  World world = world_of({.gravity = {0, -10}, .drag = 0.25F}, {{.radius = 1, .drag = own}});
  run(world, 4, 1);
  CHECK_THAT(disk(world, 0).velocity.y, WithinRel(-10 / (own + 0.25), 0.006));
}

}  // namespace carom::test
