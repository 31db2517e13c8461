// Obstacles that turn, shake, convey and kick, and curved ones.

#include <numbers>

#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr float full_circle = 2 * std::numbers::pi_v<float>;

World machine(const WorldOptions& options, const Collider& obstacle,
              const std::vector<Particle>& balls) {
  World world = world_of(options, balls);
  world.obstacles().add(obstacle);
  return world;
}

}  // namespace

TEST_CASE("A flipper strikes with its speed at that point", "[obstacles]") {
  const Shape flipper = GENERATE(as<Shape>{}, Capsule{{0, 0}, {5, 0}, 0.2F},
                                 Rect{0, -0.2F, 5, 0.4F}, Polygon{{{0, -1}, {5, 0.2F}, {0, 0.2F}}});
  const int steps = GENERATE(1, 7);
  World world =
      machine({}, {.shape = flipper, .angle = -0.2F, .pivot = Vec2{}, .angular_velocity = 20},
              {ball({3, 0.7F})});
  run(world, steps, frame / steps);
  // It touches after 0.01, and leaves at twice 3 × 20.
  CHECK(length(disk(world, 0).velocity - Vec2{0, 120}) < 0.01);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(0.7 + 120 * (frame - 0.01), 1e-3));
  CHECK_THAT(world.obstacles().get(world.obstacles().id(0)).angle,
             WithinAbs(20 * frame - 0.2, 1e-5));
}

TEST_CASE("A blade misses nothing, however fast it turns", "[obstacles]") {
  const float rate = GENERATE(400.0F, -5000.0F, 1e5F);
  const Solver solver = GENERATE(from_range(solvers));
  const float angle = GENERATE(0.5F, 3.0F, 5.5F);
  World world =
      machine({.solver = solver},
              {.shape = Segment{{0, 0}, {10, 0}}, .pivot = Vec2{}, .angular_velocity = rate},
              {ball(Vec2{std::cos(angle), std::sin(angle)} * 8, {}, 0.1F)});
  world.step(frame);
  CAPTURE(rate, solver, angle);
  CHECK_THAT(length(disk(world, 0).velocity), WithinRel(2 * std::abs(rate) * 8, 0.001F));
}

TEST_CASE("A ball keeps its energy in a half-pipe, and in a ring without gravity", "[obstacles]") {
  const float restitution = GENERATE(0.0F, 0.5F, 1.0F);
  const float dt = GENERATE(values({frame, 4 * frame}));
  CAPTURE(restitution, dt);
  World pipe = machine({.gravity = {0, -10}, .restitution = restitution}, {Arc{{}, 10, 3, 6.5F}},
                       {ball({-9.5F, 0})});
  World ring = machine({.restitution = restitution}, {Arc{{}, 10}}, {ball({-9.5F, 0}, {0, 20})});
  run(pipe, 10 / dt, dt);
  run(ring, 10 / dt, dt);
  CHECK_THAT(energy(pipe) / 95, WithinAbs(0, 0.03));
  CHECK_THAT(energy(ring), WithinRel(200, 0.03));
  CHECK(length(disk(ring, 0).position) < 9.51);
}

TEST_CASE("A ball swings as high as ever in a half-pipe of a few radii", "[obstacles]") {
  const float way = GENERATE(0.5F, 1.5F);
  World world = machine({.gravity = {0, -10}}, {Arc{{}, way + 0.5F, 3, 6.5F}},
                        {ball({-0.8F * way, -0.6F * way})});
  run(world, 27 * 60, frame);
  float highest = -way;
  for (int step = 0; step < 3 * 60; ++step) {
    world.step(frame);
    highest = std::max(highest, disk(world, 0).position.y);
  }
  CHECK_THAT(highest + way, WithinRel(0.4F * way, 0.005F));
}

TEST_CASE("A fast ball keeps its speed in a ring that is hardly larger", "[obstacles]") {
  const float way = GENERATE(0.05F, 0.1F, 0.4F);
  const float speed = GENERATE(5.0F, 10.0F, 30.0F);
  const float dt = GENERATE(values({frame / 4, frame}));
  CAPTURE(way, speed, dt);
  World world =
      machine({.restitution = 0}, {Arc{{}, way + 0.1F}}, {ball({0, -way}, {speed, 0}, 0.1F)});
  run(world, std::lround(0.25F / dt), dt);
  CHECK_THAT(length(disk(world, 0).velocity), WithinRel(speed, 0.01F));
}

TEST_CASE("A ball runs from a floor round a curve, and straight up a wall", "[obstacles]") {
  const float dt = GENERATE(values({frame / 10, frame / 4, frame, 0.25F}));
  World world = machine({.gravity = {0, -10}, .restitution = 0},
                        {Arc{{1, 1}, 1, -full_circle / 4, 0}}, {ball({0, 0.1F}, {8, 0}, 0.1F)});
  world.obstacles().add({Segment{{-1, 0}, {1, 0}}});
  world.obstacles().add({Segment{{2, 1}, {2, 9}}});
  run(world, std::lround(1 / dt), dt);
  CAPTURE(dt);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(1.9, 0.05));
  CHECK_THAT(energy(world), WithinRel(33, 0.03));
}

TEST_CASE("A belt rolls a disk along at a third of its speed, also across a periodic edge",
          "[obstacles]") {
  World world = machine({.size = {4, 9},
                         .boundary = {Boundary::periodic, Boundary::walls},
                         .gravity = {0, -10},
                         .restitution = 0,
                         .friction = 0.5F},
                        {.shape = Rect{0, 0, 4, 1}, .surface_velocity = {3, 7}}, {ball({3, 1.5F})});
  run(world, 400, frame);
  CHECK(length(disk(world, 0).velocity - Vec2{1, 0}) < 0.01);
  CHECK_THAT(disk(world, 0).spin, WithinAbs(4, 0.04));
}

TEST_CASE("A shaken plate carries a disk below 1 g, and throws it above", "[obstacles]") {
  const float gamma = GENERATE(0.8F, 2.0F, 3.0F);
  const float frequency = GENERATE(2.0F, 5.0F);
  const float rate = full_circle * frequency;
  const float amplitude = gamma * 10 / (rate * rate);
  World world = machine({.gravity = {0, -10}, .restitution = 0},
                        {.shape = Rect{-5, -1, 10, 1}, .oscillation = {{0, amplitude}, frequency}},
                        {ball({0, 0.5F}, {0, amplitude * rate})});
  run(world, 30 / frequency, frame);
  const Particle end = disk(world, 0);
  CAPTURE(gamma, frequency);
  if (gamma < 1) {
    CHECK_THAT((end.position.y - 0.5F) / amplitude, WithinAbs(0, 0.02));
  } else {
    // It leaves at the phase asin(1 / Γ).
    CHECK_THAT(end.position.y - 0.5F + end.velocity.y * end.velocity.y / 20,
               WithinRel(amplitude * (gamma + 1 / gamma) / 2, 0.02F));
  }
}

TEST_CASE("A bumper adds its kick to a rebound, and lets nothing rest on it", "[obstacles]") {
  const Collider bumper{.shape = Circle{{}, 1}, .kick = 7};
  World world = machine({.restitution = 0.5F, .solver = GENERATE(from_range(solvers))}, bumper,
                        {ball({0, 2}, {0, -10})});
  run(world, 10, frame);
  CHECK(length(disk(world, 0).velocity - Vec2{0, 12}) < 1e-4);
  World resting = machine({.gravity = {0, -10}, .restitution = 0}, bumper, {ball({0, 1.5F})});
  run(resting, 30, frame);
  CHECK_THAT(disk(resting, 0).velocity.y, WithinAbs(2, 0.2));
}

TEST_CASE("A column that a bumper can only just lift does not sink into itself", "[obstacles]") {
  const float kick = GENERATE(1.0F, 3.0F, 5.0F);
  const float dt = GENERATE(as<float>{}, frame, 0.5F);
  World world({.gravity = {0, -10}, .restitution = GENERATE(0.0F, 0.5F)});
  world.obstacles().add({.shape = Rect{-5, -1, 10, 1}, .kick = kick});
  for (int level = 0; level < 30; ++level) world.add(ball({0, level + 0.5F}));
  run(world, static_cast<int>(4 / dt), dt);
  for (std::uint32_t index = 1; index < 30; ++index) {
    CAPTURE(kick, dt, index);
    CHECK(disk(world, index).position.y - disk(world, index - 1).position.y > 1 - 0.05 * 0.5);
  }
}

TEST_CASE("An elastic gas keeps its energy among curves, and none of it gets through one",
          "[obstacles]") {
  const std::uint64_t seed = GENERATE(range(0, 6));
  detail::Random random(seed);
  World world({.gravity = {0, seed % 2 == 0 ? 0.0F : -10.0F}});
  const auto place = [&] { return Vec2{random.uniform(-6, 6), random.uniform(-6, 6)}; };
  world.obstacles().add({.shape = Arc{{}, 15}, .angular_velocity = 3});
  world.obstacles().add({Arc{place(), 3, random.uniform(0, 6), random.uniform(0, 6)}});
  world.obstacles().add({Capsule{place(), place(), 0.7F}});
  world.obstacles().add({Polygon{{place(), place(), place()}}});
  scatter(world, {.count = 60,
                  .radius = {0.1F, 0.5F},
                  .speed = {20, 300},
                  .region = Rect{-10, -10, 20, 20},
                  .seed = seed});
  const double before = energy(world);
  for (int step = 0; step < 100; ++step) {
    world.step(frame);
    for (const Particle& one : disks(world)) {
      CAPTURE(seed, step, one.position.x, one.position.y, one.radius);
      REQUIRE(length(one.position) < 15);
      REQUIRE(world.obstacles().query(Circle{one.position, 0.98F * one.radius}).empty());
    }
  }
  CHECK_THAT(energy(world), WithinRel(before, 1e-3));
}

TEST_CASE("A drum with paddles leaks nothing, and a snapshot of it goes on to the same bits",
          "[obstacles]") {
  const Solver solver = GENERATE(from_range(solvers));
  const float rate = GENERATE(0.3F, -2.0F);
  World world({.gravity = {0, -10}, .restitution = 0.2F, .friction = 0.6F, .solver = solver});
  const Oscillation shaking{{0.1F, 0}, 3};
  world.obstacles().add({.shape = Arc{{}, 10}, .oscillation = shaking, .angular_velocity = rate});
  world.obstacles().add({.shape = Capsule{{7, 0}, {10, 0}, 0.3F},
                         .pivot = Vec2{},
                         .oscillation = shaking,
                         .angular_velocity = rate});
  world.obstacles().add({.shape = Rect{-10, -0.3F, 3, 0.6F},
                         .pivot = Vec2{},
                         .oscillation = shaking,
                         .angular_velocity = rate});
  scatter(world, {.count = 120, .radius = {0.3F, 0.45F}, .region = Rect{-6.5F, -6.5F, 13, 13}});
  run(world, 200, frame);
  World copy;
  copy.restore(world.snapshot());
  for (int step = 0; step < 400; ++step) {
    world.step(frame);
    copy.step(frame);
    for (const Particle& one : disks(world)) REQUIRE(length(one.position) < 10.1);
    if (solver == Solver::continuous) REQUIRE(world.statistics().crushed_particles == 0);
  }
  CHECK(copy.state_hash() == world.state_hash());
}

TEST_CASE("No disk leaves a drum of segments, at any rate and step", "[obstacles]") {
  const Solver solver = GENERATE(from_range(solvers));
  const float rate = GENERATE(2.0F, 30.0F);
  const float dt = GENERATE(values({frame, 0.1F}));
  World world({.gravity = {0, -10}, .restitution = 0.3F, .friction = 0.5F, .solver = solver});
  const auto corner = [](int at) {
    return Vec2{std::cos(at % 12 * full_circle / 12), std::sin(at % 12 * full_circle / 12)} * 2;
  };
  for (int at = 0; at < 12; ++at)
    world.obstacles().add(
        {.shape = Segment{corner(at), corner(at + 1)}, .pivot = Vec2{}, .angular_velocity = rate});
  scatter(world, {.count = 25, .radius = 0.1F, .region = Rect{-1.2F, -1.2F, 2.4F, 2.4F}});
  run(world, 3 / dt, dt);
  CAPTURE(solver, rate, dt);
  CHECK(std::ranges::count_if(disks(world),
                              [](const Particle& one) { return length(one.position) >= 2; }) == 0);
}

TEST_CASE("A sensor that turns reports the time at which it gets to a disk", "[obstacles]") {
  World world = machine(
      {},
      {.shape = Segment{{0, 0}, {10, 0}}, .sensor = true, .pivot = Vec2{}, .angular_velocity = 180},
      {ball({0, 5})});
  world.step(frame);
  REQUIRE(world.events().sensed.size() == 2);
  CHECK_THAT(world.events().sensed[0].time * 180, WithinAbs(std::acos(0.1), 0.01));
  CHECK_THAT(world.events().sensed[1].time * 180, WithinAbs(std::acos(-0.1), 0.01));
}

}  // namespace carom::test
