#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr int grains = 60;
constexpr float shelf_top = 50;

/// Grains that have fallen asleep in a bin, on a shelf high above the floor.
struct Bin {
  explicit Bin(WorldOptions options = {}) {
    options.size = {40, 100};
    options.gravity = {0, -10};
    options.restitution = 0;
    options.friction = 0.5F;
    world.set_options(options);
    shelf = world.obstacles().add({.shape = Rect{0, shelf_top - 1, 10, 1}});
    world.obstacles().add({.shape = Segment{{10, 0}, {10, 100}}});
    scatter(world, {.count = grains, .radius = {0.4F, 0.5F}, .region = Rect{0, shelf_top, 10, 12}});
    run(world, 300, frame);
    world.scale_velocities(0);  // A grain that is free to roll on the shelf would roll on.
    run(world, 600, frame);
  }

  [[nodiscard]] double height() const {
    double sum = 0;
    for (std::uint32_t index = 0; index < grains; ++index) sum += disk(world, index).position.y;
    return sum / grains;
  }

  World world;
  ColliderId shelf;
};

}  // namespace

TEST_CASE("A pile at rest sleeps, and keeps its contacts", "[contacts]") {
  Bin bin;
  const std::uint64_t hash = bin.world.state_hash();
  run(bin.world, 10, frame);
  const Statistics& statistics = bin.world.statistics();
  CHECK(statistics.sleeping == grains);
  CHECK(statistics.substeps + statistics.pairs == 0);
  CHECK(statistics.contacts >= grains);
  CHECK(bin.world.contacts().size() == statistics.contacts);
  CHECK(bin.world.state_hash() == hash);
}

TEST_CASE("With sleep off, the same pile stays awake, and lies as it would asleep", "[contacts]") {
  const Bin awake({.sleep = false});
  CHECK(awake.world.statistics().sleeping == 0);
  CHECK(awake.world.statistics().substeps > 0);
  CHECK_THAT(awake.height(), WithinAbs(Bin().height(), 0.005));
}

TEST_CASE("A pinned disk that all but touches a sleeper lets it sleep", "[contacts]") {
  World world({.size = {10, 10}, .gravity = {0, -10}, .restitution = 0});
  world.add({.position = {5, 0.5F}, .radius = 0.5F});
  world.add({.position = {5, 1.505F}, .radius = 0.5F, .pinned = true});
  run(world, 200, frame);
  for (int step = 0; step < 5; ++step) {
    world.step(frame);
    CHECK(world.statistics().sleeping == 1);
  }
}

TEST_CASE("A step that fails brings back no contact of a disk that was removed", "[contacts]") {
  Bin bin;
  World& world = bin.world;
  for (std::uint32_t index = 0; index < grains; index += 4) {
    const Particle own = disk(world, index);
    world.remove(world.id(index));
    world.add(own);
  }
  const std::size_t before = world.contacts().size();
  world.particles().vx[0] = NAN;
  CHECK_THROWS_AS(world.step(frame), Error);
  CHECK(world.contacts().size() == before);
}

TEST_CASE("Sleepers fly as soon as anything frees them", "[contacts]") {
  Bin bin;
  World& world = bin.world;
  REQUIRE(world.statistics().sleeping == grains);
  const double before = bin.height();
  // In half a unit of time, gravity takes them down by 1.25.
  double rise = 0;
  SECTION("their shelf is removed") {
    world.obstacles().remove(bin.shelf);
    rise = -1.25;
  }
  SECTION("their shelf jumps away") {
    world.obstacles().move_to(bin.shelf, {25, 10});
    rise = -1.25;
  }
  SECTION("gravity turns") {
    WorldOptions options = world.options();
    options.gravity.y = 10;
    world.set_options(options);
    rise = 1.25;
  }
  SECTION("a span of velocities is written to") {
    std::ranges::fill(world.particles().vy, 10.0F);
    rise = 5 - 1.25;
  }
  SECTION("each gets an impulse") {
    for (std::uint32_t index = 0; index < grains; ++index)
      world.apply_impulse(world.id(index), {0, 10 * disk(world, index).mass});
    rise = 5 - 1.25;
  }
  run(world, 30, frame);
  CHECK(world.statistics().sleeping == 0);
  // The forces that they had rub on the bin's sides for a moment.
  CHECK_THAT(bin.height() - before, WithinAbs(rise, 0.1));
}

TEST_CASE("A sleeper is struck as it would be awake", "[contacts]") {
  const float speed = GENERATE(0.1F, 5.0F, 3000.0F);
  World world =
      world_of({.size = {1e4F, 10}, .gravity = {0, -10}, .restitution = 0.5F}, {ball({50, 0.5F})});
  run(world, 300, frame);
  REQUIRE(world.statistics().sleeping == 1);
  world.add(ball({49 - 0.11F * std::min(speed, 100.0F), 0.5F}, {speed, 0}));
  run(world, 12, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(0.75 * speed, 0.01));
}

TEST_CASE("A moving obstacle pushes a sleeper, and a new one moves it out", "[contacts]") {
  World world = world_of({.size = {40, 10}, .gravity = {0, -10}, .restitution = 0, .drag = 5},
                         {ball({10, 0.5F})});
  run(world, 300, frame);
  REQUIRE(world.statistics().sleeping == 1);
  SECTION("moving") { world.obstacles().add({.shape = Rect{8, 0, 1, 5}, .velocity = {0.4F, 0}}); }
  SECTION("new") { world.obstacles().add({.shape = Rect{8, 0, 1.8F, 5}}); }
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(10.3, 0.01));
}

TEST_CASE("A ball that rolls at a hundredth of sqrt(g r) rolls on", "[contacts]") {
  const float speed = 0.01F * std::sqrt(10 * 0.5F);
  Particle rolling = ball({5, 0.5F}, {speed, 0});
  rolling.spin = -speed / rolling.radius;
  World world = world_of({.size = {40, 10}, .gravity = {0, -10}, .friction = 0.5F}, {rolling});
  run(world, 3600, frame);
  CHECK_THAT(disk(world, 0).position.x - 5, WithinRel(60.0 * speed, 0.01));
}

TEST_CASE("A ball on the gentlest slope does not fall asleep", "[contacts]") {
  const float slope = GENERATE(1e-2F, 1e-4F);
  World world = world_of({.size = {400, 10}, .gravity = {10 * slope, -10}}, {ball({5, 0.5F})});
  run(world, 1200, frame);
  CHECK_THAT(disk(world, 0).position.x - 5, WithinRel(5.0 * slope * 20 * 20, 0.01));
}

TEST_CASE("Only the island that is disturbed wakes", "[contacts]") {
  Bin bin;
  const ParticleId other = bin.world.add(ball({30, 0.5F}));
  run(bin.world, 300, frame);
  REQUIRE(bin.world.statistics().sleeping == grains + 1);
  bin.world.apply_impulse(other, {1, 0});
  bin.world.step(frame);
  CHECK(bin.world.statistics().sleeping == grains);
}

TEST_CASE("Sleep survives a snapshot, with the same bits", "[contacts]") {
  Bin bin;
  bin.world.add(ball({5, 90}));
  run(bin.world, GENERATE(0, 1), frame);
  World copy;
  copy.restore(bin.world.snapshot());
  bool has_woken = false;
  for (int step = 0; step < 300; ++step) {
    bin.world.step(frame);
    copy.step(frame);
    REQUIRE(copy.statistics().sleeping == bin.world.statistics().sleeping);
    REQUIRE(copy.state_hash() == bin.world.state_hash());
    has_woken |= copy.statistics().sleeping < grains / 2;
  }
  CHECK(has_woken);
}

}  // namespace carom::test
