#include <numbers>

#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

std::size_t touching_pairs(const World& world) {
  Cloud cloud;
  for (const Particle& one : disks(world)) cloud.add(one.position, one.radius);
  return cloud.touching().size();
}

}  // namespace

TEST_CASE("Scattered disks fill a region to 65% without touching", "[world]") {
  const float unit = GENERATE(1e-4F, 1.0F);
  const float smallest = GENERATE(0.2F, 1.0F);
  const double mean_area = std::numbers::pi * (smallest * smallest + smallest + 1) / 3;
  World world;
  scatter(world, {.count = static_cast<std::uint64_t>(0.65 * 80 * 40 / mean_area),
                  .radius = {smallest * unit, unit},
                  .region = Rect{-80 * unit, 0, 80 * unit, 40 * unit}});
  CHECK(touching_pairs(world) == 0);
  for (const Particle& one : disks(world)) {
    const Vec2 at = one.position;
    const float slack = one.radius * 0.999F;
    REQUIRE((at.x >= -80 * unit + slack && at.x <= -slack && at.y >= slack &&
             at.y <= 40 * unit - slack));
  }
}

TEST_CASE("Scattered disks keep clear of earlier ones, which stay put", "[world]") {
  World world({.size = {200, 200}});
  world.add({.position = {100, 100}, .radius = 40});
  scatter(world, {.count = 100, .radius = 5});
  const std::vector<Particle> before = disks(world);
  scatter(world, {.count = 3000, .radius = 1.1F});
  CHECK(touching_pairs(world) == 0);
  CHECK((std::equal(before.begin(), before.end(), disks(world).begin())));
}

TEST_CASE("Only what new disks would collide with keeps them out", "[world]") {
  const bool is_obstacle = GENERATE(false, true);
  const auto fits = [&](Layers layer, Layers collides_with, bool sensor, ScatterOptions options) {
    World world;
    if (is_obstacle) {
      world.obstacles().add({.shape = Circle{{5, 5}, 20},
                             .layer = layer,
                             .collides_with = collides_with,
                             .sensor = sensor});
    } else {
      world.add({.position = {5, 5},
                 .radius = 20,
                 .layer = layer,
                 .collides_with = collides_with,
                 .sensor = sensor});
    }
    options.count = 10;
    options.radius = 1;
    options.region = Rect{0, 0, 10, 10};
    static_cast<void>(refusal([&] { scatter(world, options); }));
    return world.size() >= 10;
  };
  CHECK(!fits(1, all_layers, false, {}));
  CHECK(!fits(2, all_layers, false, {.collides_with = 2}));
  CHECK(fits(1, 2, false, {}));
  CHECK(fits(2, all_layers, false, {.collides_with = 1}));
  CHECK(fits(1, all_layers, true, {}));
  CHECK(fits(1, all_layers, false, {.sensor = true}));
}

TEST_CASE("Disks that ignore each other may heap up, and still keep clear of others", "[world]") {
  World world({.size = {40, 40}});
  scatter(world, {.count = 20, .radius = 2});
  const auto shots = scatter(world, {.count = 5000, .radius = 1, .layer = 2, .collides_with = 1});
  for (const ParticleId id : shots) {
    REQUIRE(world.query(Circle{world.get(id).position, 1}, 1).empty());
  }
}

TEST_CASE("Scattered values are spread evenly over their ranges", "[world]") {
  const World world = gas(10'000, {});
  double radius = 0;
  double speed = 0;
  double density = 0;
  Vec2 drift;
  for (const Particle& one : disks(world)) {
    radius += one.radius / 1e4;
    speed += length(one.velocity) / 1e4;
    density += one.mass / (std::numbers::pi * one.radius * one.radius) / 1e4;
    drift = drift + one.velocity / 1e4F;
  }
  CHECK_THAT(radius, WithinRel(3.5, 0.01));
  CHECK_THAT(speed, WithinRel(150.0, 0.01));
  CHECK_THAT(density, WithinRel(10.5, 0.02));
  CHECK(length(drift) < 5);
}

TEST_CASE("The seed alone decides the disks", "[world]") {
  const auto hash = [](std::uint64_t seed, int threads) {
    World world({.size = {200, 200}, .threads = threads});
    scatter(world, {.count = 5000, .radius = 1, .speed = 1, .mass = 2, .seed = seed});
    CHECK(disk(world, 0).mass == 2);
    return world.state_hash();
  };
  CHECK(hash(1, 1) == hash(1, 0));
  CHECK(hash(1, 1) != hash(2, 1));
}

TEST_CASE("What cannot be scattered is named, and nothing is added", "[world]") {
  const auto [bad, message] = GENERATE(table<ScatterOptions, std::string>({
      {{.count = 22, .radius = 1}, "count is 22, but at most 21"},
      {{.count = 1}, "radius is 0"},
      {{.count = 1, .radius = {2, 1}}, "radius is from 2 to 1"},
      {{.count = 1, .radius = 1, .speed = -1}, "speed is -1"},
      {{.count = 1, .radius = 1, .density = NAN}, "density is nan"},
      {{.count = 1, .radius = 1, .region = Rect{5, 5, 6, 4}}, "inside the box"},
      {{.count = 1, .radius = 1, .region = Rect{5, 5, 1, 4}}, "must fit the region"},
      {{.count = 2, .radius = 3.2F}, "no room was found"},
  }));
  const ScatterOptions faulty = bad;
  World world({.size = {10, 10}});
  CHECK_THAT(refusal([&] { scatter(world, faulty); }), mentions(message));
  CHECK(world.size() == 0);
}

}  // namespace carom::test
