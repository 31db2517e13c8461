#include "support/medley.hpp"
#include "support/sequential.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Every disk follows the path of a sequential simulation, in one step or several",
          "[impacts][serial]") {
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  World world = medley(seed, 150);
  const std::vector<ParticleId> ids = world.query(Rect{-1e3F, -1e3F, 2e3F, 2e3F});
  Sequential oracle(world.options(), disks(world));
  for (const ColliderId id : world.obstacles().query(Rect{-1e3F, -1e3F, 2e3F, 2e3F})) {
    const Collider peg = world.obstacles().get(id);
    oracle.add_peg(std::get<Circle>(peg.shape), peg.velocity);
  }
  oracle.advance(medley_dt);

  const int steps = 1 + seed % 3;
  Statistics total;
  for (int step = 0; step < steps; ++step) {
    world.step(medley_dt / steps);
    total += world.statistics();
  }
  REQUIRE(oracle.hits > 60);
  CHECK(total.collisions + total.wall_collisions == oracle.hits);
  CHECK(total.limited_steps == 0);
  for (const ParticleId id : ids) {
    const Sequential::Body& expected = oracle.bodies[id.index];
    REQUIRE(world.contains(id) == !expected.is_removed);
    if (expected.is_removed) continue;
    // Each hit magnifies float32's rounding about tenfold.
    const Particle got = world.get(id);
    const Vec2d error = oracle.nearest(Vec2d{got.position.x, got.position.y} - expected.at);
    REQUIRE(std::hypot(error.x, error.y) < 0.02);
    REQUIRE_THAT(got.spin * got.radius, WithinAbs(expected.spin * got.radius, 0.2));
  }
}

TEST_CASE("Hits at one time are taken in the order of the disks' indices", "[impacts]") {
  // Both touch the middle one at time 1. The first to hit it is stopped dead.
  const float side = GENERATE(-1.0F, 1.0F);
  World world = world_of({.report_hits = 1},
                         {ball({}), ball({2 * side, 0}, {-side, 0}), ball({0, 2}, {0, -1})});
  world.step(2);
  REQUIRE(world.events().hits.size() == 2);
  CHECK(world.events().hits[0].second.particle.index == 1);
  CHECK(disk(world, 1).velocity == Vec2{});
}

}  // namespace carom::test
