#include "platform/random.hpp"
#include "support/crowd.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

WorldOptions falling(float restitution) {
  return {.size = {40, 40}, .gravity = {0, -10}, .restitution = restitution};
}

World settled_pile(const WorldOptions& options) {
  World world = pile(14, 12, options);
  run(world, 420, pile_dt);
  return world;
}

void check_at_rest(const World& world, double speed = 0.1) {
  CHECK(mean_overlap(world) <= 0.005);
  CHECK(worst_overlap(world) <= 0.05);
  CHECK(rms_speed(world) <= speed);
}

}  // namespace

TEST_CASE("A ball on the floor lies still, on one contact and with no impacts", "[contacts]") {
  World world = world_of(falling(GENERATE(0.0F, 0.5F, 1.0F)), {ball({5, 0.5F})});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(0.5, 0.002));
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(0, 1e-4));
  CHECK(world.statistics().contacts == 1);
  CHECK(world.statistics().wall_collisions == 0);
}

TEST_CASE("A gas takes no substeps, even if it loses energy under gravity", "[contacts]") {
  World world = gas(2000, {.gravity = {0, -20}, .restitution = 0.98F});
  Statistics totals;
  for (int step = 0; step < 30; ++step) {
    world.step(gas_dt);
    totals += world.statistics();
  }
  CHECK(totals.collisions > 1000);
  CHECK(totals.substeps == 0);
}

TEST_CASE("A pile comes to rest at any restitution below 1", "[contacts]") {
  check_at_rest(
      settled_pile({.restitution = GENERATE(0.0F, 0.5F, 0.9F), .friction = GENERATE(0.0F, 0.5F)}),
      0.5);
}

TEST_CASE("An elastic heap does not freeze", "[contacts]") {
  World world = pile(14, 12, {});
  const double before = energy(world);
  run(world, 300, pile_dt);
  CHECK_THAT(energy(world), WithinRel(before, 0.02));
  CHECK(rms_speed(world) > 20);
}

TEST_CASE("An elastic disk that bounces on a resting one keeps their energy", "[contacts]") {
  const float radius = GENERATE(0.01F, 0.05F, 0.5F);
  World world = world_of({.size = {10, 10}, .gravity = {0, -9.8F}},
                         {ball({5, radius}, {}, radius), ball({5, 4 * radius}, {}, radius)});
  const double before = energy(world);
  run(world, 3000, frame);
  CHECK_THAT(energy(world), WithinRel(before, radius < 0.5F ? 0.02 : 1e-3));
}

TEST_CASE("A shallow pile of equal disks ends with no jitter at all", "[contacts]") {
  World world(falling(GENERATE(0.0F, 0.9F)));
  detail::Random random(1);
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 36; ++column) {
      world.add(
          ball({(column + 0.5F) * 1.1F + random.uniform(-0.04F, 0.04F), (row + 0.5F) * 1.1F}));
    }
  }
  run(world, 1500, frame);
  check_at_rest(world, 1e-3);
}

TEST_CASE("A pile stays still while dt varies", "[contacts]") {
  World world = settled_pile({.restitution = 0});
  const std::vector<Particle> before = disks(world);
  detail::Random random(1);
  for (int step = 0; step < 200; ++step) {
    world.step(pile_dt * random.uniform(0.1F, 1.9F));
    REQUIRE(rms_speed(world) < 0.1);
  }
  // Without friction, a few disks creep at any dt.
  std::size_t still = 0;
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    still += length(disk(world, index).position - before[index].position) < 0.05 ? 1 : 0;
  }
  CHECK(still > world.size() * 9 / 10);
}

TEST_CASE("A pile settles alike in any units", "[contacts]") {
  const float unit = GENERATE(0x1p-20F, 0x1p20F);
  const float tick = GENERATE(0x1p-8F, 0x1p8F);
  World plain = pile(8, 8, {.restitution = 0.3F, .friction = 0.4F});
  WorldOptions options = plain.options();
  options.size = options.size * unit;
  options.gravity = options.gravity * (unit / tick / tick);
  World scaled(options);
  for (const Particle& one : disks(plain)) {
    scaled.add({.position = one.position * unit, .radius = one.radius * unit});
  }
  run(plain, 100, pile_dt);
  run(scaled, 100, pile_dt * tick);
  for (std::uint32_t index = 0; index < plain.size(); ++index) {
    REQUIRE(length(disk(scaled, index).position / unit - disk(plain, index).position) < 0.01);
  }
}

TEST_CASE("A pile rests across a periodic edge", "[contacts]") {
  const World world = settled_pile({.boundary = {Boundary::periodic, Boundary::walls},
                                    .restitution = 0,
                                    .friction = 0.3F,
                                    .drag = 1});
  check_at_rest(world);
}

TEST_CASE("The pressure in a pile is that of its weight", "[contacts]") {
  // In a column at rest, the contact between the k-th disk from the top and the next bears k
  // weights.
  constexpr int count = 10;
  World world(falling(0));
  for (int at = 0; at < count; ++at) world.add(ball({5, 0.5F + at}));
  run(world, 300, frame);
  CHECK(world.statistics().contacts == count);
  CHECK_THAT(world.statistics().virial / frame, WithinRel(10.0 * count * (count - 1) / 2, 0.01));
}

TEST_CASE("A disk holds up one of 1000 times its mass, resting or dropped", "[contacts]") {
  const float radius = GENERATE(0.5F, 5.0F);
  const float drop = GENERATE(0.0F, 3.0F);
  World world = world_of(falling(GENERATE(0.0F, 0.5F)),
                         {ball({20, 0.5F}), ball({20, 1 + radius + drop}, {}, radius, 1000)});
  for (int step = 0; step < 900; ++step) {
    world.step(frame);
    REQUIRE(disk(world, 1).position.y - radius > 0.8F);
  }
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(0.5, 0.02));
  CHECK_THAT(disk(world, 1).position.y - radius, WithinAbs(1, 0.04));
  CHECK(rms_speed(world) < 0.01);
}

TEST_CASE("A mixture with masses of 1 and 1000 comes to rest", "[contacts][serial]") {
  World world({.size = {120, 400},
               .gravity = pile_gravity,
               .restitution = 0.3F,
               .friction = 0.5F,
               .drag = 0.5F});
  std::vector<Particle> disks = loose_rows(11, 6, GENERATE(1U, 2U, 3U));
  for (std::size_t at = 0; at < disks.size(); ++at) disks[at].mass = at % 5 == 0 ? 1000 : 1;
  world.add(disks);
  run(world, 1800, pile_dt);
  CHECK(mean_overlap(world) <= 0.01);
  CHECK(rms_speed(world) <= 0.1);
}

TEST_CASE("A boulder comes to rest in a bed of disks a tenth its size", "[contacts]") {
  World world({.size = Vec2{14, 30} * pile_pitch,
               .gravity = pile_gravity,
               .restitution = 0.2F,
               .friction = 0.5F});
  world.add(loose_rows(14, 10));
  const ParticleId boulder = world.add({.position = {72, 200}, .radius = 45});
  run(world, 600, pile_dt);
  check_at_rest(world, 0.5);
  CHECK(world.get(boulder).position.y > 80);
}

TEST_CASE("A deep pile does not give a shallow one its substeps", "[contacts]") {
  World world({.gravity = {0, -10}, .restitution = 0, .sleep = false});
  world.obstacles().add({Segment{{-10, 0}, {100, 0}}});
  world.add(ball({0, 0.5F}));
  world.add(ball({0, 1.5F}));
  World alone;
  alone.restore(world.snapshot());
  for (int at = 0; at < 300; ++at) world.add(ball({50, 0.5F + at}));
  run(world, 60, frame);
  run(alone, 60, frame);
  REQUIRE(world.statistics().substeps > 4 * alone.statistics().substeps);
  CHECK_THAT(disk(world, 1).position.y, WithinAbs(disk(alone, 1).position.y, 1e-5));
}

TEST_CASE("The few free disks of a pile meet what brute force finds for them", "[contacts]") {
  World grid = pile(30, 14,
                    {.boundary = {GENERATE(Boundary::walls, Boundary::periodic), Boundary::walls},
                     .restitution = 0.3F,
                     .sleep = false});
  run(grid, 60, pile_dt);
  for (const float x : {2.0F, 100.0F, 112.0F, 306.0F})
    grid.add({.position = {x, 138}, .velocity = {x < 110 ? 700.0F : -700.0F, -3000}, .radius = 2});
  World brute;
  brute.restore(grid.snapshot());
  WorldOptions options = grid.options();
  options.broadphase = Broadphase::brute;
  brute.set_options(options);
  std::uint64_t collisions = 0;
  for (int step = 0; step < 10; ++step) {
    grid.step(pile_dt);
    brute.step(pile_dt);
    collisions += grid.statistics().collisions;
  }
  CHECK(collisions >= 4);
  CHECK(grid.state_hash() == brute.state_hash());
}

TEST_CASE("max_substeps bounds the work, and a step that it binds says so", "[contacts]") {
  const std::uint32_t most = GENERATE(2U, 1000U);
  World world = pile(10, 40, {.restitution = 0, .max_substeps = most});
  std::uint64_t limited = 0;
  for (int step = 0; step < 120; ++step) {
    world.step(pile_dt);
    REQUIRE(world.statistics().substeps <= std::max<std::uint64_t>(most, world.statistics().parts));
    limited += world.statistics().limited_steps;
  }
  CHECK((limited > 0) == (most == 2));
}

TEST_CASE("With max_substeps, the contacts of a large pile take the hits of a blast",
          "[contacts]") {
  const auto blast = [](std::optional<std::uint32_t> most) {
    World world = pile(50, 30, {.restitution = 0.2F, .sleep = false});
    run(world, 60, pile_dt);
    WorldOptions options = world.options();
    options.max_substeps = most;
    world.set_options(options);
    const Vec2 centre{257, 120};
    for (const ParticleId id : world.query(Circle{centre, 60})) {
      const Particle disk = world.get(id);
      world.apply_impulse(id, normalized(disk.position - centre) * (800 * disk.mass));
    }
    const double before = kinetic_energy(world);
    Statistics totals;
    for (int step = 0; step < 4; ++step) {
      world.step(pile_dt);
      totals += world.statistics();
    }
    CHECK(kinetic_energy(world) < before);
    CHECK((totals.limited_steps > 0) == most.has_value());
    return totals.collisions;
  };
  CHECK(blast(8) < blast(std::nullopt) / 10);
}

TEST_CASE("A steered crowd does not burst apart when the steering ends", "[contacts]") {
  World world({.size = {60, 60}, .restitution = 0});
  scatter(world, {.count = 400, .radius = 0.5F, .region = Rect{15, 15, 30, 30}});
  for (int step = 0; step < 400; ++step) {
    steer(world, {30, 30}, 3);
    world.step(frame);
  }
  CHECK(worst_overlap(world) < 0.1);
  run(world, 10, frame);
  // A quarter of the energy of one step's steering.
  CHECK(rms_speed(world) < 1.5);
}

TEST_CASE("What lay on a disk falls freely once that is gone", "[contacts]") {
  World world = world_of(falling(0), {ball({5, 0.5F}), ball({5, 1.5F})});
  run(world, 120, frame);
  SECTION("removed") { world.remove(world.id(0)); }
  SECTION("moved") { world.set(world.id(0), ball({30, 20})); }
  SECTION("replaced") {
    world.remove(world.id(0));
    world.add(ball({30, 20}));
  }
  run(world, 12, frame);
  CHECK_THAT(disk(world, 1).velocity.y, WithinAbs(-10 * 12 * frame, 1e-3));
}

TEST_CASE("A ball at rest can be kicked up, and rises as far as its speed takes it", "[contacts]") {
  World world = world_of(falling(0), {ball({5, 0.5F})});
  run(world, 60, frame);
  world.apply_impulse(world.id(0), {0, 10});
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(5.5, 0.05));
}

TEST_CASE("A bullet does not get through a pile", "[contacts]") {
  World world({.size = Vec2{14, 30} * pile_pitch, .gravity = pile_gravity, .restitution = 0});
  world.add(loose_rows(14, 12));
  run(world, 200, pile_dt);
  const ParticleId bullet = world.add({{GENERATE(40.0F, 71.0F, 99.0F), 300}, {0, -3e4F}, 3, 1});
  run(world, 3, pile_dt);
  CHECK(world.get(bullet).position.y > 70);
}

TEST_CASE("Nor does one that is shot from rest on the floor", "[contacts]") {
  World world = world_of({.size = {400, 10}, .gravity = {0, -10}, .restitution = 0},
                         {ball({5, 0.5F}), ball({GENERATE(100.0F, 222.0F), 0.5F}, {}, 0.5F, 1e6F)});
  run(world, 60, frame);
  world.apply_impulse(world.id(0), {GENERATE(300.0F, 1500.0F, 2e4F), 0});
  run(world, 60, frame);
  CHECK(disk(world, 0).position.x < disk(world, 1).position.x);
}

TEST_CASE("A clump that collapses in free flight keeps its momentum, within the bounds",
          "[contacts]") {
  World world({.restitution = 0});
  for (Particle one : loose_rows(12, 12)) {
    one.velocity = (Vec2{6, 6} * pile_pitch - one.position) + Vec2{10, 0};
    world.add(one);
  }
  const Vec2d before = momentum(world);
  const double energy_before = energy(world);
  for (int step = 0; step < 60; ++step) {
    world.step(frame);
    REQUIRE(world.statistics().limited_steps == 0);
    REQUIRE(worst_overlap(world) < 0.2);
  }
  CHECK_THAT(momentum(world).x, WithinRel(before.x, 1e-4));
  CHECK_THAT(momentum(world).y, WithinAbs(before.y, 1e-4 * before.x));
  CHECK(energy(world) < energy_before / 2);
}

}  // namespace carom::test
