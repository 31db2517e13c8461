#include <algorithm>
#include <random>
#include <set>

#include "support/test.hpp"

namespace carom::test {
namespace {

Particle as_sensor(Particle particle) {
  particle.sensor = true;
  return particle;
}

/// Each event's time in hundredths, which is negative for an exit.
std::vector<long> timeline(const World& world) {
  std::vector<long> times;
  for (const SensorEvent& event : world.events().sensed) {
    times.push_back(std::lround(event.time * (event.entered ? 100 : -100)));
  }
  return times;
}

using Times = std::vector<long>;

}  // namespace

TEST_CASE("A piercing bullet lists its targets in order, and pushes none", "[events]") {
  World world;
  const ParticleId far = world.add(ball({80, 0}));
  const ParticleId near = world.add(ball({20, 0}));
  world.add(ball({40, 1.1F}));
  const ColliderId wall = world.obstacles().add({Segment{{50, -1}, {50, 1}}});
  const ParticleId shot = world.add(as_sensor(ball({0, 0}, {10, 0})));
  world.step(10);

  REQUIRE(timeline(world) == Times{190, -210, 495, -505, 790, -810});
  const auto sensed = world.events().sensed;
  CHECK(std::ranges::all_of(sensed,
                            [&](const SensorEvent& one) { return one.sensor.particle == shot; }));
  CHECK(sensed[0].other.particle == near);
  CHECK(sensed[0].point == Vec2{19.5F, 0});
  CHECK(sensed[1].point == Vec2{20.5F, 0});
  CHECK(sensed[3].other.obstacle == wall);
  CHECK(sensed[5].other.particle == far);
  CHECK(world.get(shot).position == Vec2{100, 0});
  CHECK(world.get(near).velocity == Vec2{});
}

TEST_CASE("A zone sees a disk that bounces in and out of it within a step", "[events]") {
  World world({.size = {10, 10}});
  world.obstacles().add({.shape = Rect{8, 0, 2, 10}, .sensor = true});
  world.add(ball({5, 5}, {10, 0}));
  world.step(0.9F);
  CHECK(timeline(world) == Times{25, -65});
}

TEST_CASE("A zone sees the top of a throw within a step", "[events]") {
  World world({.gravity = {0, -8}});
  world.obstacles().add({.shape = Rect{-5, 4, 10, 10}, .sensor = true});
  world.add(ball({0, 0}, {0, 8}, 1));
  world.step(2);
  CHECK(timeline(world) == Times{50, -150});
}

TEST_CASE("An overlap that lasts is reported once, and a removed disk gets its exit", "[events]") {
  World world({.solver = GENERATE(from_range(solvers))});
  const ColliderId zone = world.obstacles().add({.shape = Circle{{}, 5}, .sensor = true});
  const ParticleId first = world.add(ball({0, 0}));
  world.step(1);
  REQUIRE(world.events().sensed.size() == 1);
  world.step(1);
  CHECK(world.events().sensed.empty());

  world.remove(first);
  const ParticleId second = world.add(ball({0, 0}));
  REQUIRE(second.index == first.index);
  world.step(1);
  REQUIRE(world.events().sensed.size() == 2);
  CHECK(world.events().sensed[0] == SensorEvent{2,
                                                {.obstacle = zone, .layer = 1},
                                                {.particle = first, .layer = 1},
                                                false,
                                                world.events().sensed[0].point});
  CHECK(world.events().sensed[1].other.particle == second);

  world.obstacles().remove(zone);
  world.step(1);
  CHECK(timeline(world) == Times{-300});
}

TEST_CASE("A bullet that a hit removes leaves its zone at that moment", "[events]") {
  World world;
  world.obstacles().add({.shape = Rect{1, -5, 99, 10}, .sensor = true});
  world.obstacles().add({.shape = Rect{5.5F, -5, 1, 10}, .layer = 2, .collides_with = 4});
  world.add({.velocity = {10, 0}, .radius = 0.5F, .layer = 5, .removed_on_hit = true});
  world.step(1);
  CHECK(timeline(world) == Times{5, -50});
}

TEST_CASE("A sensor that is removed on a hit goes at its first entry, reported or not",
          "[events]") {
  const Layers reported = GENERATE(0U, all_layers);
  World world({.size = {10, 10}, .report_hits = all_layers, .report_sensors = reported});
  world.add(std::vector{ball({6, 5}), ball({4, 5})});
  world.obstacles().add({.shape = Segment{{2, 0}, {2, 9}}, .one_way = {1, 0}});
  world.add({.position = {1, 5},
             .velocity = {10, 0},
             .radius = 0.5F,
             .sensor = true,
             .removed_on_hit = true});
  world.step(1);
  CHECK(timeline(world) == (reported == 0 ? Times{} : Times{5, -15, 20, -20}));
  CHECK(world.events().hits.empty());
  CHECK(world.size() == 2);
}

TEST_CASE("Two sensors each report the other", "[events]") {
  World world = world_of({}, {as_sensor(ball({0, 0}, {4, 0})), as_sensor(ball({2, 0}))});
  world.step(1);
  REQUIRE(timeline(world) == Times{25, 25, -75, -75});
  CHECK(world.events().sensed[0].sensor == world.events().sensed[1].other);
}

TEST_CASE("A zone reports a player that walks through it", "[events]") {
  World world;
  const ColliderId player = world.obstacles().add({Rect{-1, 0, 1, 1}});
  world.obstacles().add({.shape = Rect{2, 0, 3, 1}, .sensor = true});
  world.obstacles().move_and_slide(player, {10, 0});
  world.step(1);
  REQUIRE(timeline(world) == Times{20, -60});
  CHECK(world.events().sensed[0].other.obstacle == player);
}

TEST_CASE("A mask senses by its pixels", "[events]") {
  const Solver solver = GENERATE(from_range(solvers));
  World world({.solver = solver});
  const std::vector<std::uint8_t> pixels{255, 0, 0, 255, 255};
  world.obstacles().add({.shape = PlacedMask{Mask::from_alpha(pixels, 5, 1)}, .sensor = true});
  world.add(ball({-0.5F, 0.5F}, {1, 0}, 0.25F));
  Times times;
  for (int step = 0; step < 7; ++step) {
    world.step(1);
    for (const long time : timeline(world)) times.push_back(time);
  }
  CHECK(times ==
        (solver == Solver::discrete ? Times{100, -200, 400, -600} : Times{25, -175, 325, -575}));
}

TEST_CASE("A fast disk is sensed on its way across a mask's rows, whichever is the sensor",
          "[events]") {
  // A triangle, in which no two rows are alike.
  std::vector<std::uint8_t> pixels(64);
  for (int row = 0; row < 8; ++row)
    std::fill_n(pixels.begin() + std::ptrdiff_t{8} * row, row + 1, 255);
  const bool is_mask_the_sensor = GENERATE(true, false);
  const float speed_of_mask = GENERATE(0.0F, -40.0F);
  World world;
  world.obstacles().add({.shape = PlacedMask{Mask::from_alpha(pixels, 8, 8), {0, 10.5F}},
                         .sensor = is_mask_the_sensor,
                         .velocity = {0, speed_of_mask}});
  world.add({.position = {0.5F, 0},
             .velocity = {0, 100 + speed_of_mask},
             .radius = 0.5F,
             .sensor = !is_mask_the_sensor});
  world.step(1);
  CHECK(timeline(world) == Times{10, -19});
}

TEST_CASE("Entries and exits alternate, and leave open just what overlaps", "[events]") {
  const Boundary boundary = GENERATE(Boundary::walls, Boundary::periodic);
  const std::uint32_t sensors = GENERATE(3U, 20U);
  World world = gas(400, {.boundary = boundary,
                          .gravity = {0, -200},
                          .restitution = 0.8F,
                          .solver = GENERATE(from_range(solvers))});
  for (std::uint32_t index = 0; index < sensors; ++index) {
    Particle sensor = as_sensor(disk(world, index));
    sensor.velocity = sensor.velocity * (index % 4 == 0 ? 20 : 1);
    world.set(world.id(index), sensor);
  }
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::set<std::pair<ParticleId, ParticleId>> open;
  for (int step = 0; step < 40; ++step) {
    const ParticleId renewed = world.id(random() % 400);
    const Particle same = world.get(renewed);
    world.remove(renewed);
    world.add(same);
    world.step(frame);

    REQUIRE(std::ranges::is_sorted(world.events().sensed, {}, &SensorEvent::time));
    for (const SensorEvent& event : world.events().sensed) {
      const std::pair pair(event.sensor.particle, event.other.particle);
      REQUIRE((event.entered ? open.insert(pair).second : open.erase(pair) == 1));
    }
    std::set<std::pair<ParticleId, ParticleId>> expected;
    for (std::uint32_t index = 0; index < sensors; ++index) {
      const Particle sensor = disk(world, index);
      for (const ParticleId id : world.query(Circle{sensor.position, sensor.radius})) {
        if (id.index != index) expected.emplace(world.id(index), id);
      }
    }
    REQUIRE((open == expected));
  }
}

}  // namespace carom::test
