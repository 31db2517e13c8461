// The laws of docs/accuracy.md, for disks that fly.

#include <numbers>

#include "support/chains.hpp"
#include "support/medley.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

World copy_of(const World& world) {
  World copy;
  copy.restore(world.snapshot());
  return copy;
}

/// The furthest that a disk of the first world is from itself in the second.
double worst_distance(const World& a, const World& b) {
  const Vec2 size = a.options().size;
  double worst = 0;
  for (const std::uint32_t index : a.particles().index) {
    const Vec2 offset = disk(a, index).position - b.get(a.id(index)).position;
    worst = std::max<double>(
        worst, std::hypot(std::remainder(offset.x, size.x), std::remainder(offset.y, size.y)));
  }
  return worst;
}

/// An elastic gas whose disks each have a pull of their own, among pinned ones.
World forced_gas(std::uint64_t seed) {
  World world({.size = {30, 30}, .gravity = {0, -5}});
  world.obstacles().add({.shape = Circle{{15, 15}, 2}});
  detail::Random random(seed);
  scatter(world, {.count = 10, .radius = 1, .seed = seed, .pinned = true});
  for (const ParticleId id :
       scatter(world, {.count = 150, .radius = 0.5F, .speed = 10, .seed = seed})) {
    edit(world, id, [&](Particle& one) {
      one.force = random.direction() * 5;
      one.gravity_scale = random.uniform(-1, 2);
    });
  }
  return world;
}

/// A box of segments around a dense fluid, on a plane.
World cell(std::uint64_t seed) {
  World world;
  const std::array<Vec2, 5> corners{{{0, 0}, {20, 0}, {20, 20}, {0, 20}, {0, 0}}};
  for (std::size_t at = 0; at < 4; ++at)
    world.obstacles().add({.shape = Segment{corners[at], corners[at + 1]}});
  scatter(world,
          {.count = 280, .radius = 0.5F, .speed = 1, .region = Rect{0, 0, 20, 20}, .seed = seed});
  return world;
}

}  // namespace

TEST_CASE("A long step gives what many short ones do", "[impacts]") {
  World whole = medley(GENERATE(range(100, 112)), 200);
  World fine = copy_of(whole);
  whole.step(medley_dt);
  run(fine, 16, medley_dt / 16);
  CHECK(whole.size() == fine.size());
  // Each hit magnifies float32's rounding about tenfold.
  CHECK(worst_distance(whole, fine) < 0.05);
}

TEST_CASE("Under their own forces, disks keep their energy and their paths at any step",
          "[impacts]") {
  World whole = forced_gas(GENERATE(range(300, 306)));
  World fine = copy_of(whole);
  const double before = energy_with_links(whole);
  whole.step(medley_dt);
  run(fine, 16, medley_dt / 16);
  // Each path may be off by a hundredth of a radius, and a hit magnifies that.
  int astray = 0;
  for (const ParticleId id : whole.ids())
    astray += length(whole.get(id).position - fine.get(id).position) > 0.05 ? 1 : 0;
  CHECK(astray <= 4);
  run(whole, 20, 4 * medley_dt);
  CHECK_THAT(energy_with_links(whole), WithinAbs(before, 1e-4 * kinetic_energy(whole)));
  CHECK(worst_overlap(whole) < 1e-3);
}

TEST_CASE("What is far away changes nothing", "[impacts]") {
  World alone = cell(GENERATE(1, 2, 3));
  World beside = copy_of(alone);
  scatter(beside, {.count = 5000,
                   .radius = {0.1F, 1},
                   .speed = GENERATE(0.0F, 2.0F),
                   .region = Rect{100, 0, 400, 400}});
  alone.step(0.5F);
  beside.step(0.5F);
  REQUIRE(alone.statistics().collisions > 300);
  int astray = 0;
  for (std::uint32_t index = 0; index < alone.size(); ++index) {
    astray += length(disk(alone, index).position - disk(beside, index).position) > 0.01 ? 1 : 0;
  }
  CHECK(astray == 0);
}

TEST_CASE("An elastic world keeps its energy, and nothing in it overlaps", "[impacts]") {
  World world = medley(GENERATE(range(200, 208)), 400, true);
  WorldOptions options = world.options();
  if (options.boundary.x == Boundary::periodic) options.gravity.x = 0;
  if (options.boundary.y == Boundary::periodic) options.gravity.y = 0;
  world.set_options(options);
  const double before = energy(world);
  for (int step = 0; step < 20; ++step) {
    world.step(medley_dt * static_cast<float>(1 + step % 4) / 2);
    REQUIRE(world.statistics().limited_steps == 0);
  }
  CHECK_THAT(energy(world), WithinRel(before, 1e-5));
  for (const Particle& one : disks(world)) {
    if (one.sensor || one.layer != 1) continue;
    const Circle core{one.position, 0.999F * one.radius};
    REQUIRE(world.obstacles().query(core).empty());
    REQUIRE(std::ranges::count_if(world.query(core, 1),
                                  [&](ParticleId id) { return !world.get(id).sensor; }) == 1);
  }
}

TEST_CASE("A disk jumps through a one-way platform and bounces on it, at any step", "[impacts]") {
  const int steps = GENERATE(1, 7, 60, 1000);
  World world = world_of({.gravity = {0, -10}}, {ball({0, -1.3F}, {0, 10})});
  world.obstacles().add({.shape = Segment{{-5, 0}, {5, 0}}, .one_way = {0, 1}});
  run(world, steps, 2.0F / steps);
  // It is at its top at the time 1, and lands 0.8 later at a speed of 8.
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(0.5 + 8 * 0.2 - 5 * 0.04, 1e-3));
  CHECK_THAT(disk(world, 0).velocity.y, WithinAbs(6, 1e-3));
}

TEST_CASE("A light disk between a wall and a heavy one counts the digits of pi", "[impacts]") {
  const auto [steps, mass, digits] =
      GENERATE(std::tuple(1, 1e4F, 314), std::tuple(100, 1e6F, 3141));
  World world =
      world_of({.size = {1000, 10}}, {ball({3, 5}, {}, 1), ball({10, 5}, {-1, 0}, 1, mass)});
  std::uint64_t hits = 0;
  for (int step = 0; step < steps; ++step) {
    world.step(20.0F / steps);
    hits += world.statistics().collisions + world.statistics().wall_collisions;
    REQUIRE(world.statistics().limited_steps == 0);
  }
  CHECK_THAT(hits, WithinAbs(digits, 2));  // The last two may come too late.
  CHECK(disk(world, 0).position.x < disk(world, 1).position.x);
}

TEST_CASE("An elastic crystal keeps its energy when it is all but jammed", "[impacts]") {
  constexpr float pitch = 1.0001F;
  const Vec2 cell{pitch, pitch * std::sqrt(0.75F)};
  World world({.size = cell * 6, .boundary = Boundary::periodic});
  detail::Random random(1);
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 6; ++x)
      world.add(ball({(x + 0.5F * (y % 2)) * cell.x, y * cell.y}, random.direction()));
  }
  world.step(0.1F);
  CHECK(world.statistics().collisions > 10'000);
  CHECK(world.statistics().substeps + world.statistics().limited_steps == 0);
  CHECK_THAT(kinetic_energy(world), WithinRel(18, 1e-4));
}

TEST_CASE("A slow piston heats a thin gas along its adiabat, at any step", "[impacts]") {
  const float dt = GENERATE(0.25F, 8.0F);
  World world({.size = {40, 40}, .boundary = {Boundary::walls, Boundary::periodic}});
  scatter(world, {.count = 200, .radius = 0.25F, .speed = std::numbers::sqrt2_v<float>, .mass = 1});
  world.obstacles().add({.shape = Segment{{40, 0}, {40, 40}}, .velocity = {-0.025F, 0}});
  run(world, static_cast<int>(800 / dt), dt);
  // d ln T = -Z d ln A, where Z = 1 + 2 φ + 3.13 φ² and the centres have the width less a diameter.
  const double before = 200 * 0.19635 / (39.5 * 40);
  const double after = 200 * 0.19635 / (19.5 * 40);
  const double expected =
      after / before * std::exp(2 * (after - before) + 1.565 * (after * after - before * before));
  CHECK_THAT(kinetic_energy(world) / 200, WithinRel(expected, 0.03));
}

}  // namespace carom::test
