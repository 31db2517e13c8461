#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr int bed_columns = 500;
constexpr int bed_rows = 12;
constexpr std::uint64_t bed_grains = std::uint64_t{bed_columns} * bed_rows;
constexpr float bed_middle = bed_columns * pile_pitch / 2;

void settle(World& world) {
  for (int step = 0; step < 900; ++step) {
    // A grain that is free to roll on the floor would roll on.
    if (step > 90 && step % 10 == 0) world.scale_velocities(0);
    world.step(pile_dt);
    if (world.statistics().sleeping == world.size()) return;
  }
  FAIL("the bed does not fall asleep");
}

/// A long bed of rough grains, which is one island and asleep.
World bed() {
  static const std::vector<std::byte> asleep = [] {
    World world = pile(bed_columns, bed_rows, {.restitution = 0.2F, .friction = 0.5F});
    WorldOptions options = world.options();
    options.size.y = 1000;
    world.set_options(options);
    settle(world);
    return world.snapshot();
  }();
  World world;
  world.restore(asleep);
  world.step(pile_dt);
  REQUIRE(world.statistics().sleeping == bed_grains);
  return world;
}

ParticleId drop(World& world, float speed, float mass = 64) {
  return world.add(
      {.position = {bed_middle, 117}, .velocity = {0, -speed}, .radius = 4.5F, .mass = mass});
}

/// Returns the most disks that were awake in a step.
std::uint64_t run_counting(World& world, int steps) {
  std::uint64_t most = 0;
  for (int step = 0; step < steps; ++step) {
    world.step(pile_dt);
    most = std::max(most, world.size() - world.statistics().sleeping);
  }
  return most;
}

void keep_awake(World& world) {
  WorldOptions options = world.options();
  options.sleep = false;
  world.set_options(options);
}

}  // namespace

TEST_CASE("A grain that lands on a vast pile wakes only its surroundings", "[contacts]") {
  World world = bed();
  const ParticleId grain = drop(world, 100);
  const std::uint64_t most = run_counting(world, 60);
  CHECK(most > 100);
  CHECK(most < bed_grains / 4);
  CHECK(world.get(grain).position.y > 80);
  CHECK(world.contacts().size() == world.statistics().contacts);

  SECTION("and once those sleep, the pile is one island again") {
    settle(world);
    world.remove(grain);
    world.step(pile_dt);
    CHECK(world.statistics().sleeping < bed_grains / 10);
  }
}

TEST_CASE("The floor bears a pile's weight while a patch of it is awake", "[contacts]") {
  World world = bed();
  const double weight = mass_of(world) * -pile_gravity.y;

  drop(world, 0);
  run_counting(world, 40);
  const Meter meter = measured(world, 1, pile_dt);
  REQUIRE(world.statistics().sleeping > bed_grains / 2);
  REQUIRE(world.statistics().sleeping < bed_grains);
  CHECK_THAT(-meter.force_on(Wall::low_y).value_or(Vec2d{}).y, WithinRel(weight, 0.01));
  double virial = 0;
  for (const LastingContact& contact : world.contacts()) {
    const Vec2 other =
        contact.second.is_particle() ? world.get(contact.second.particle).position : contact.point;
    const float force =
        contact.normal_force * contact.normal.y + contact.tangent_force * contact.normal.x;
    virial += double{force} * double{world.get(contact.first).position.y - other.y};
  }
  // The solver takes an awake contact's length without its overlap: 0.4% of an eighth of the pile.
  const Vec2 size = world.options().size;
  CHECK_THAT(meter.stress().value_or(Stress{}).yy * size.x * size.y, WithinRel(virial, 5e-4));
}

TEST_CASE("A heavy disk does to a sleeping pile what it does to one that is awake", "[contacts]") {
  const float speed = GENERATE(300.0F, 3000.0F);
  const auto outcome = [&](bool sleeps) {
    World world = bed();
    if (!sleeps) keep_awake(world);
    world.add({.position = {bed_middle, 117},
               .velocity = {speed, -speed / 10},
               .radius = 4.5F,
               .mass = 6400});
    run_counting(world, 20);
    return kinetic_energy(world);
  };
  CHECK_THAT(outcome(true), WithinRel(outcome(false), 0.2));
}

TEST_CASE("A boulder at the edge of a patch falls and rolls like any other", "[contacts]") {
  constexpr float radius = 120;
  constexpr float mass = 5000;
  World world = bed();
  const ParticleId boulder =
      world.add({.position = {bed_middle + 90, 110 + radius}, .radius = radius, .mass = mass});
  settle(world);
  const Vec2 start = world.get(boulder).position;
  world.add({.position = {start.x - 90, 112}, .velocity = {0, -30}, .radius = 4.5F});
  REQUIRE(run_counting(world, 15) > 100);

  SECTION("when the grains under it are removed") {
    for (const ParticleId id : world.query(Circle{start, radius + 8})) {
      if (id != boulder) world.remove(id);
    }
    run_counting(world, 30);
    CHECK(world.get(boulder).position.y < start.y - 5);
  }
  SECTION("when it is pushed with half of its weight") {
    world.add({.position = {start.x - radius - 10.01F, start.y},
               .radius = 10,
               .mass = 1000,
               .gravity_scale = 0,
               .force = {-pile_gravity.y * mass / 2, 0}});
    run_counting(world, 30);
    CHECK(world.get(boulder).position.x > start.x + 5);
  }
}

TEST_CASE("Removing an obstacle that an anchor leans on wakes as much as after a restore",
          "[contacts]") {
  World world = bed();
  // Thin tiles on the floor, across the patch's edge. Each has a twin, which takes over its load.
  std::vector<ColliderId> tiles;
  for (int number = 0; number < 16; ++number) {
    for (int twin = 0; twin < 2; ++twin)
      tiles.push_back(world.obstacles().add({Rect{bed_middle + 160 + 4.0F * number, 0, 4, 0.1F}}));
  }
  settle(world);
  drop(world, 30);
  REQUIRE(run_counting(world, 25) > 100);
  const std::vector<std::byte> start = world.snapshot();
  for (const ColliderId tile : tiles) {
    world.restore(start);
    run_counting(world, 2);
    REQUIRE(world.statistics().sleeping > 0);
    World copy;
    copy.restore(world.snapshot());
    for (World* const one : {&world, &copy}) {
      one->obstacles().remove(tile);
      one->step(pile_dt);
    }
    CHECK(world.statistics().sleeping == copy.statistics().sleeping);
  }
}

TEST_CASE("A patch has the same bits after a restore, on any number of threads", "[contacts]") {
  World world = bed();
  drop(world, 400, 200);
  run_counting(world, 12);
  REQUIRE(world.statistics().sleeping > 0);
  REQUIRE(world.statistics().sleeping < bed_grains);
  World copy({.threads = 1});
  for (int round = 0; round < 4; ++round) {
    copy.restore(world.snapshot());
    run_counting(world, 15);
    run_counting(copy, 15);
    CHECK(copy.snapshot() == world.snapshot());
  }
}

}  // namespace carom::test
