// The laws of docs/accuracy.md, for piles and whatever meets them.

#include "platform/random.hpp"
#include "support/chains.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr float yard_side = 24;
constexpr float yard_gravity = 10;

/// From this seed on, a yard also has links, and disks with forces of their own.
constexpr std::uint64_t first_rigged_seed = 100;

void rig(World& world, std::uint64_t seed) {
  const auto bridge =
      add_chain(world, ball({1, 8.5F}, {}, 0.4F), {0.85F, 0}, 10, {.min_length = 0});
  pin(world, bridge.front());
  pin(world, bridge.back());
  add_chain(world, ball({12, 9}, {}, 0.35F), {0.9F, 0.3F}, 6);
  add_chain(world, ball({19, 9}), {1.2F, 0}, 3, {.stiffness = 300, .damping = 2});
  const Rect room{0, 11, yard_side, 9};
  scatter(
      world,
      {.count = 8, .radius = 0.4F, .region = room, .seed = seed, .gravity_scale = 3, .drag = 1});
  scatter(world, {.count = 8,
                  .radius = 0.4F,
                  .region = room,
                  .seed = seed,
                  .force = {4, 0},
                  .fixed_rotation = true});
}

/// A random scene in a box of segments, on a plane: grains that have fallen among a ramp and pegs,
/// and lie there asleep or awake.
World yard(std::uint64_t seed) {
  detail::Random random(seed);
  const auto now_and_then = [&] { return random.uniform(0, 1) < 0.5F; };
  World world({.gravity = {0, -yard_gravity},
               .restitution = now_and_then() ? 0 : random.uniform(0.1F, 0.8F),
               .friction = now_and_then() ? 0 : random.uniform(0.1F, 0.8F),
               .sleep = now_and_then(),
               .rolling_friction = seed >= first_rigged_seed && seed % 2 == 0 ? 0.1F : 0});
  const std::array<Vec2, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  for (std::size_t at = 0; at < 4; ++at)
    world.obstacles().add({.shape = Segment{corners[at] * yard_side, corners[at + 1] * yard_side}});
  world.obstacles().add({.shape = Segment{{0, random.uniform(2, 8)}, {random.uniform(4, 12), 0}}});
  for (const float x : {10.0F, 18.0F})
    world.obstacles().add({.shape = Circle{{x, random.uniform(1, 6)}, random.uniform(0.1F, 1.5F)}});
  if (seed % 4 == 1) {
    world.obstacles().add({.shape = Arc{{14, 7.5F}, 3, 3.5F, 6}});
    world.obstacles().add({.shape = Capsule{{20, 0}, {23, 3}, 0.5F}});
    world.obstacles().add({.shape = Polygon{{{12, 0}, {16, 0}, {15, 2}}}});
  }
  if (seed >= first_rigged_seed) rig(world, seed);
  const Rect room{0, 8, yard_side, 12};
  if (now_and_then()) scatter(world, {.count = 2, .radius = 2, .region = room, .seed = seed});
  scatter(world,
          {.count = 100, .radius = {0.3F, 0.6F}, .density = {1, 4}, .region = room, .seed = seed});
  run(world, 500, frame);
  return world;
}

/// Adds a gas, bullets and a weight, above the pile.
void stir(World& world, std::uint64_t seed) {
  const Rect room{0, 16, yard_side, 8};
  scatter(world, {.count = 1, .radius = 1, .speed = 10, .mass = 200, .region = room, .seed = seed});
  scatter(world, {.count = 30, .radius = 0.4F, .speed = {0, 15}, .region = room, .seed = seed});
  scatter(world, {.count = 3, .radius = 0.1F, .speed = {100, 1000}, .region = room, .seed = seed});
}

/// Aims a shot at the highest disk, which it reaches within a quarter of a frame.
void shoot(World& world, float speed) {
  const Particle top = std::ranges::max(
      disks(world), {}, [](const Particle& one) { return one.position.y + one.radius; });
  const float height = top.radius + 0.2F + speed * frame / 4;
  world.add(ball(top.position + Vec2{0.05F, height}, {0, -speed}, 0.2F, 0.2F));
}

World copy_of(const World& world) {
  World copy;
  copy.restore(world.snapshot());
  return copy;
}

/// The furthest that a disk of the first world is from itself in the second.
double worst_distance(const World& a, const World& b) {
  double worst = 0;
  for (std::uint32_t index = 0; index < a.size(); ++index)
    worst = std::max<double>(worst, length(disk(a, index).position - disk(b, index).position));
  return worst;
}

}  // namespace

TEST_CASE("A shot moves a pile alike in one step and in many", "[contacts][serial]") {
  World whole = yard(GENERATE(range(0, 8), range(100, 103)));
  const float speed = GENERATE(3.0F, 20.0F, 1000.0F);
  shoot(whole, speed);
  World fine = copy_of(whole);
  whole.step(2 * frame);
  run(fine, 32, frame / 16);
  // The shot alone would go that far. Its hits are many, and each magnifies a difference.
  const double way = speed * 2 * frame;
  const double overlap_at_rest = 0.02;
  CHECK(worst_distance(whole, fine) < 0.1 * way + overlap_at_rest);
}

TEST_CASE("Grains pack alike at any step", "[contacts][serial]") {
  const auto height = [](float dt) {
    double sum = 0;
    for (const std::uint32_t seed : {1, 2, 3}) {
      World world = pile(20, 20, {.restitution = 0.3F, .friction = 0.5F}, seed);
      run(world, static_cast<int>(2 / dt), dt);
      sum += potential_energy(world);
    }
    return sum;
  };
  CHECK_THAT(height(0.25F), WithinRel(height(1.0F / 512), 0.015));
}

TEST_CASE("A deep pile, a lift and bullets far away do not change a pile", "[contacts][serial]") {
  const int seed = GENERATE(range(10, 18), range(110, 113));
  World alone = yard(seed);
  shoot(alone, 20);
  World beside = copy_of(alone);
  beside.obstacles().add({.shape = Rect{200, -1, 20, 1}, .velocity = {0, 0.01F}});
  for (int at = 0; at < 200; ++at) beside.add(ball({210, 0.5F + at}));
  scatter(beside, {.count = 50, .radius = 0.2F, .speed = 300, .region = Rect{500, 0, 20, 20}});
  run(alone, 4, frame);
  run(beside, 4, frame);
  CHECK(worst_distance(alone, beside) < 0.1);
}

TEST_CASE("An arc that is too small for a disk, or snug, does not shoot it out", "[contacts]") {
  const float radius = GENERATE(1.4F, 1.52F);
  detail::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    World world({.gravity = {0, -40}, .restitution = 0.85F});
    world.obstacles().add({.shape = Arc{{0, 0}, radius, 1, 0.5F}});
    const float off_centre = random.uniform(0, 0.4F);
    const Vec2 place = random.direction() * off_centre;
    world.add(ball(place, random.direction() * 7, 1.5F));
    for (int step = 0; step < 10; ++step) {
      world.step(frame);
      // Its own speed and its fall make under 14.
      REQUIRE(length(disk(world, 0).velocity) < 14);
    }
  }
}

TEST_CASE("Whatever falls on a pile, energy only falls, and nothing gets through",
          "[contacts][serial]") {
  const int seed = GENERATE(range(20, 32), 42, 45, range(120, 126));
  const float dt = seed % 3 == 0 ? 4 * frame : frame / static_cast<float>(seed % 3);
  World world = yard(seed);
  stir(world, seed);
  // Undoing a crash's overlap, of a tenth of a radius, lifts the disks.
  const double lift = mass_of(world) * yard_gravity * 0.045;
  double least = energy_with_links(world);
  for (int step = 0; step < static_cast<int>(3 / dt); ++step) {
    world.step(dt);
    REQUIRE(world.statistics().limited_steps + world.statistics().crushed_particles == 0);
    REQUIRE(energy_with_links(world) < least + lift);
    least = std::min(least, energy_with_links(world));
    REQUIRE(worst_overlap(world) < 1);  // No centre is in another disk.
    for (const Particle& one : disks(world)) {
      REQUIRE(std::min(one.position.x, one.position.y) > 0);
      REQUIRE(std::max(one.position.x, one.position.y) < yard_side);
      REQUIRE(world.obstacles().query(Circle{one.position, 0.95F * one.radius}).empty());
    }
  }
}

TEST_CASE("A shot hits a resting grain as in flight, at any step", "[contacts]") {
  const int steps = GENERATE(1, 7, 200);
  constexpr float radius = 5e-4F;
  World world =
      world_of({.size = {1, 1}, .gravity = {0, -9.8F}, .restitution = 0.5F},
               {ball({0.1F, radius}, {}, radius), ball({0.098F, radius}, {10, 0}, radius)});
  run(world, steps, frame / steps);
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(7.5, 0.02));
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(2.5, 0.02));
}

TEST_CASE("A weight that lands on a column does not rebound, at a restitution of 0", "[contacts]") {
  const int count = GENERATE(5, 20);
  const float mass = GENERATE(100.0F, 1e4F);
  const float dt = GENERATE(as<float>{}, frame, frame / 10);
  World world({.size = {1.02F, 2000}, .gravity = {0, -50}, .restitution = 0});
  for (int at = 0; at < count; ++at) world.add(ball({0.51F, 0.5F + at}));
  const ParticleId weight = world.add(ball({0.51F, count + 20.5F}, {}, 0.5F, mass));
  run(world, static_cast<int>(1 / dt), dt);
  for (int step = 0; step < static_cast<int>(1 / dt); ++step) {
    world.step(dt);
    REQUIRE(world.get(weight).position.y < count + 0.5F + 0.5F);
  }
}

}  // namespace carom::test
