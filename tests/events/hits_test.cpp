#include <algorithm>
#include <set>

#include "support/obstacles.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {
namespace {

constexpr Layers bullets = 2;

Particle bullet(Vec2 position, Vec2 velocity) {
  return {.position = position,
          .velocity = velocity,
          .radius = 0.1F,
          .mass = 1,
          .layer = bullets,
          .collides_with = ~bullets,
          .removed_on_hit = true};
}

}  // namespace

TEST_CASE("A hit says who, when, where, which way and how hard", "[events]") {
  World world(
      {.size = {10, 10}, .restitution = 0.5F, .wall_restitution = 1, .report_hits = all_layers});
  world.step(2);
  const ParticleId light = world.add(ball({1, 5}, {4, 0}, 0.5F, 1));
  const ParticleId heavy = world.add(ball({3.5F, 5}, {}, 1, 3));
  const ParticleId third = world.add(ball({8, 2}, {3, -2}, 0.5F, 2));
  const ColliderId block = world.obstacles().add({.shape = Rect{7, 0, 3, 0.25F}, .layer = 4});
  world.step(1);

  const auto hits = world.events().hits;
  REQUIRE(hits.size() == 3);
  CHECK(hits[1].second.is_wall());
  // The impulse between two disks is rounded a few times.
  CHECK_THAT(hits[0].impulse, WithinRel(4.5, 0x1p-22));
  CHECK(hits[0] == HitEvent{hits[0].time,
                            {.particle = light, .layer = 1},
                            {.particle = heavy, .layer = 1},
                            {2.5F, 5},
                            {-1, 0},
                            hits[0].impulse});
  CHECK(hits[1] ==
        HitEvent{hits[1].time, {.particle = third, .layer = 1}, {}, {10, 1}, {-1, 0}, 12});
  CHECK(hits[2] == HitEvent{hits[2].time,
                            {.particle = third, .layer = 1},
                            {.obstacle = block, .layer = 4},
                            {9.125F, 0.25F},
                            {0, 1},
                            8});
  CHECK_THAT(hits[0].time, WithinAbs(2.25, 1e-6));
  CHECK_THAT(hits[1].time, WithinAbs(2.5, 1e-6));
  CHECK_THAT(hits[2].time, WithinAbs(2.625, 1e-6));
  world.step(0);
  CHECK(world.events().hits.empty());
}

TEST_CASE("The hits of a gas are in order, and add up to each disk's change of momentum",
          "[events]") {
  World world = gas(3'000, {.boundary = {Boundary::periodic, Boundary::walls},
                            .solver = GENERATE(from_range(solvers)),
                            .report_hits = all_layers});
  const std::vector<Particle> before = disks(world);
  world.step(gas_dt * GENERATE(1, 4));

  const auto hits = world.events().hits;
  CHECK(hits.size() == world.statistics().collisions + world.statistics().wall_collisions);
  CHECK(std::ranges::is_sorted(hits, {}, &HitEvent::time));
  std::vector<Vec2> impulses(before.size());
  for (const HitEvent& hit : hits) {
    impulses[hit.first.particle.index] =
        impulses[hit.first.particle.index] + hit.normal * hit.impulse;
    if (hit.second.is_particle())
      impulses[hit.second.particle.index] =
          impulses[hit.second.particle.index] - hit.normal * hit.impulse;
  }
  for (std::uint32_t index = 0; index < before.size(); ++index) {
    const Vec2 change = disk(world, index).velocity - before[index].velocity;
    REQUIRE(length(change - impulses[index] / before[index].mass) < 0.5);
  }
}

TEST_CASE("Only hits on a reported layer are listed, and that disk comes first", "[events]") {
  const Layers reported = GENERATE(0U, 2U);
  World world({.solver = GENERATE(from_range(solvers)), .report_hits = reported});
  world.add(std::vector{ball({0, 0}, {6, 0}), ball({1.05F, 0}), ball({0, 5}, {6, 0})});
  const ParticleId marked = world.add({.position = {1.05F, 5}, .radius = 0.5F, .layer = 2});
  world.step(frame);
  REQUIRE(world.statistics().collisions == 2);
  REQUIRE(world.events().hits.size() == (reported == 0 ? 0 : 1));
  for (const HitEvent& hit : world.events().hits) {
    CHECK(hit.first == Party{.particle = marked, .layer = 2});
    CHECK(hit.normal == Vec2{1, 0});
  }
}

TEST_CASE("A gentle landing is a hit, and lying there is none", "[events]") {
  World world({.gravity = {0, -10}, .restitution = 0, .report_hits = 1});
  for (int tile = 0; tile < 9; ++tile) world.obstacles().add({Rect{tile * 1.0F, -1, 1, 1}});
  world.add(ball({0.5F, 0.51F}, {3, 0}));
  std::size_t hits = 0;
  for (int step = 0; step < 120; ++step) {
    world.step(frame);
    hits += world.events().hits.size();
  }
  CHECK(hits == 1);
}

TEST_CASE("A bullet is removed at its first hit, and knocks its target back", "[events]") {
  World world({.report_hits = GENERATE(0U, bullets)});
  world.add(std::vector{ball({5, 0.3F}), ball({8, 0}), ball({-3, 0})});
  const ParticleId shot = world.add(bullet({0, 0.3F}, {6000, 0}));
  world.step(frame);

  CHECK(!world.contains(shot));
  CHECK(world.size() == 3);
  CHECK(std::ranges::equal(world.events().removed, std::vector{shot}));
  CHECK(world.events().hits.size() == (world.options().report_hits == 0 ? 0 : 1));
  CHECK(kinetic_energy(world) > 0.999 * 6000 * 6000 / 2);

  // Its index is safe to use while the events are read.
  CHECK(world.add(ball({0, 9})).index != shot.index);
  world.step(frame);
  CHECK(world.add(ball({0, 19})).index == shot.index);
}

TEST_CASE("A bullet that starts in two things hits one, whichever way it moves", "[events]") {
  World world({.solver = GENERATE(from_range(solvers)), .report_hits = bullets});
  if (GENERATE(false, true)) {
    world.add(std::vector{ball({-0.5F, 0}), ball({0.5F, 0})});
  } else {
    world.obstacles().add(std::vector<Collider>{{Rect{-1, -1, 1, 1}}, {Rect{0, -1, 1, 1}}});
  }
  world.add(bullet({0, 0.05F}, {0, GENERATE(-1.0F, 0.0F, 1.0F)}));
  world.step(frame);
  CHECK(world.events().hits.size() == 1);
  CHECK(world.events().removed.size() == 1);
}

TEST_CASE("Each of a hail of bullets on a pile hits once, and from above", "[events]") {
  World world = pile(
      20, 6, {.restitution = 0, .solver = GENERATE(from_range(solvers)), .report_hits = bullets});
  WorldOptions options = world.options();
  options.size.y = 400;
  world.set_options(options);
  run(world, 60, pile_dt);
  const bool is_swept = options.solver == Solver::continuous;
  for (int number = 0; number < 200; ++number) {
    world.add(
        bullet({1.0F + number, 100.0F + number}, {0, is_swept ? -30.0F * (10 + number) : -100}));
  }
  std::set<ParticleId> spent;
  for (int step = 0; step < 60; ++step) {
    world.step(pile_dt);
    for (const HitEvent& hit : world.events().hits) {
      REQUIRE(spent.insert(hit.first.particle).second);
      if (is_swept) REQUIRE(hit.point.y > 25);
    }
  }
  CHECK(spent.size() == 200);
  CHECK(world.size() == 120);
}

TEST_CASE("One disk takes thousands of bullets in a step, and all their momentum", "[events]") {
  World world({.restitution = 0, .report_hits = bullets});
  const float mass = GENERATE(1e4F, 1e9F);
  world.add(ball({0, 0}, {}, 50, mass));
  for (int number = 0; number < 3000; ++number)
    world.add(bullet({-51 - number * 0.001F, 0}, {600, 0}));
  world.step(frame);
  CHECK(world.size() == 1);
  CHECK(world.events().hits.size() == 3000);
  CHECK(world.statistics().limited_steps == 0);
  CHECK_THAT(disk(world, 0).velocity.x,
             WithinRel(-600 * std::expm1(-3000 * std::log1p(1.0 / mass)), 1e-3));
}

TEST_CASE("Events stay as they are while disks are added and removed", "[events]") {
  World world = gas(500, {.report_hits = 1});
  run(world, 3, gas_dt);
  const auto hits = world.events().hits;
  const std::vector<HitEvent> copy(hits.begin(), hits.end());
  for (const HitEvent& hit : hits) {
    if (world.contains(hit.first.particle)) world.remove(hit.first.particle);
    world.add(std::vector(50, ball({9, 9})));
  }
  CHECK(copy.size() > 50);
  CHECK(std::ranges::equal(hits, copy));
}

TEST_CASE("Every thread count and SIMD level gives the same events", "[events]") {
  const auto outcome = [solver = GENERATE(from_range(solvers))](int threads, Simd level) {
    World world = arcade({.solver = solver, .threads = threads, .simd = level}, 4'500);
    std::vector<HitEvent> hits;
    std::vector<SensorEvent> sensed;
    for (int step = 0; step < 8; ++step) {
      world.step(frame);
      hits.insert(hits.end(), world.events().hits.begin(), world.events().hits.end());
      sensed.insert(sensed.end(), world.events().sensed.begin(), world.events().sensed.end());
    }
    REQUIRE(std::min(hits.size(), sensed.size()) > 100);
    return std::tuple(world.state_hash(), hits, sensed);
  };
  const auto expected = outcome(1, Simd::best);
  with_threads(5, [&] { CHECK((outcome(0, Simd::best) == expected)); });
  for (const Simd level : simd_levels()) CHECK((outcome(1, level) == expected));
}

}  // namespace carom::test
