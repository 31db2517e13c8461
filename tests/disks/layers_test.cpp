#include <random>

#include "support/test.hpp"

namespace carom::test {
namespace {

Particle on(Particle particle, Layers layer, Layers collides_with) {
  particle.layer = layer;
  particle.collides_with = collides_with;
  return particle;
}

}  // namespace

TEST_CASE("Two things meet only if each has a layer that the other collides with", "[disks]") {
  const auto [of_first, of_second, meet] = GENERATE(table<Layers, Layers, bool>(
      {{2, 1, true}, {6, 5, true}, {1, 1, false}, {2, 2, false}, {0, all_layers, false}}));
  World world({.solver = GENERATE(from_range(solvers))});
  world.add(on(ball({0, 0}, {3, 0}), 1, of_first));
  if (GENERATE(false, true)) {
    world.add(on(ball({2, 0}), 2, of_second));
  } else {
    world.obstacles().add({.shape = Circle{{2, 0}, 0.5F}, .layer = 2, .collides_with = of_second});
  }
  run(world, 60, frame);
  CHECK((disk(world, 0).velocity.x < 3) == meet);
}

TEST_CASE("Bullets on one spot that ignore each other make no pairs", "[disks]") {
  World world({.size = {100, 100}, .solver = GENERATE(from_range(solvers)), .max_pairs = 100});
  const Layers rare_kinds = GENERATE(0U, 300U);
  for (Layers kind = 1; kind <= rare_kinds; ++kind)
    world.add(on(ball({kind * 0.25F, 90}, {}, 0.1F), 4, kind));
  world.add(std::vector(20'000, on(ball({98, 50}, {300, 0}), 2, 1)));
  world.add(ball({10, 10}));
  run(world, 2, frame);
  CHECK(world.statistics().pairs == 0);
  CHECK(disk(world, 19'999).velocity == Vec2{-300, 0});
}

TEST_CASE("Two piles that ignore each other rest in one place", "[disks]") {
  World world({.size = {1, 10}, .gravity = {0, -10}, .restitution = 0});
  for (int number = 0; number < 8; ++number) {
    const Layers own = 1U << (number % 2);
    world.add(on(ball({0.5F, 0.6F + number * 0.55F}), own, own));
  }
  run(world, 120, frame);
  for (int number = 0; number < 8; ++number) {
    const int height = number / 2;
    CHECK_THAT(disk(world, number).position.y, WithinAbs(0.5 + height, 0.01));
  }
}

TEST_CASE("However many sets of layers there are, just the right pairs meet", "[disks]") {
  const std::uint32_t bits = GENERATE(3U, 15U, 1023U);
  World world({.solver = GENERATE(from_range(solvers))});
  std::mt19937 random(bits);
  std::vector<Particle> start;
  for (int number = 0; number < 1000; ++number) {
    const float side = number % 2 == 0 ? -1 : 1;
    const int lane = number / 2;
    const Layers rare = random() & bits;
    const Layers layer = rare & random();
    start.push_back(on(ball({side * 0.55F, lane * 1.1F}, {-side * 6, 0}), layer, random() & bits));
  }
  world.add(start);
  world.step(frame);
  int met = 0;
  for (std::uint32_t first = 0; first < start.size(); first += 2) {
    const Particle& a = start[first];
    const Particle& b = start[first + 1];
    const bool meet = (a.layer & b.collides_with) != 0 && (b.layer & a.collides_with) != 0;
    met += meet ? 1 : 0;
    REQUIRE((disk(world, first).velocity.x < 0) == meet);
    REQUIRE(disk(world, first).layer == a.layer);
  }
  CHECK(met > 10);
}

TEST_CASE("With layers too, the grid and brute force give the same bits", "[disks]") {
  std::vector<Particle> start = disks(gas(600, {}));
  for (std::size_t at = 0; at < start.size(); ++at) {
    if (at % 3 != 0) start[at] = on(start[at], 2U << (at % 2), 1 + (at % 2) * 4);
    if (at % 100 == 0) start[at].velocity = start[at].velocity * 30;
  }
  const auto outcome = [&](Broadphase broadphase) {
    World world = world_of({.size = gas(600, {}).options().size, .broadphase = broadphase}, start);
    run(world, 10, gas_dt);
    return world.state_hash();
  };
  CHECK(outcome(Broadphase::grid) == outcome(Broadphase::brute));
}

TEST_CASE("A team that ignores itself may stand on one spot, among teams that meet", "[disks]") {
  World world({.solver = GENERATE(from_range(solvers)), .report_hits = 1, .max_pairs = 100});
  for (const Layers team : {1U, 2U, 4U}) {
    world.add(std::vector(500, on(ball({10.0F * team, 10}), team, ~team)));
  }
  const ParticleId first = world.add(on(ball({-0.55F, 0}, {6, 0}), 1, ~1U));
  world.add(on(ball({0.55F, 0}, {-6, 0}), 2, ~2U));
  world.step(frame);
  CHECK(world.statistics().pairs == 1);
  CHECK(world.events().hits.size() == 1);
  CHECK(world.get(first).velocity.x < 0);
}

TEST_CASE("set changes a disk's layers, and the hash shows it", "[disks]") {
  World world = world_of({}, {ball({0, 0}, {3, 0}), ball({2, 0})});
  const std::uint64_t before = world.state_hash();
  world.set(world.id(1), on(ball({2, 0}), 1, 0));
  CHECK(world.state_hash() != before);
  run(world, 60, frame);
  CHECK(disk(world, 0).velocity.x == 3);
}

}  // namespace carom::test
