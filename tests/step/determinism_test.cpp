#include <future>

#include "support/pile.hpp"
#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {
namespace {

/// A gas with a giant, fine dust and a heap on one spot, so that every path of the search is taken.
World crowd(const WorldOptions& options) {
  World world = gas(9'003, options);
  world.add({.position = {600, 400}, .velocity = {50, 20}, .radius = 150});
  world.add(std::vector<Particle>(30, {.position = {100, 100}, .radius = 3}));
  scatter(world, {.count = 700, .radius = 0.2F, .speed = 300, .region = Rect{850, 0, 300, 300}});
  return world;
}

std::pair<std::uint64_t, double> outcome(const WorldOptions& options,
                                         const std::vector<Particle>& start, int steps = 3) {
  World world = world_of(options, start);
  run(world, steps, gas_dt);
  if (options.simd != Simd::best) REQUIRE(world.statistics().simd == options.simd);
  return {world.state_hash(), world.statistics().virial + kinetic_energy(world)};
}

void check_same_bits(const World& start, int steps) {
  const std::vector<Particle> particles = disks(start);
  WorldOptions options = start.options();
  options.threads = 1;
  const auto expected = outcome(options, particles, steps);

  options.threads = 0;
  for (const int threads : {2, 7}) {
    with_threads(threads, [&] { CHECK(outcome(options, particles, steps) == expected); });
  }
  for (const Simd level : simd_levels()) {
    options.simd = level;
    CHECK(outcome(options, particles, steps) == expected);
  }
}

}  // namespace

TEST_CASE("Every thread count and SIMD level gives the same bits", "[step]") {
  check_same_bits(
      crowd({.boundary = {Boundary::walls, GENERATE(Boundary::periodic, Boundary::open)},
             .gravity = {0, -100},
             .restitution = 0.9F,
             .solver = GENERATE(from_range(solvers))}),
      3);
}

TEST_CASE("So does a pile, with friction, materials and drag", "[step]") {
  World world = pile(401, 7,
                     {.boundary = {Boundary::periodic, Boundary::walls},
                      .restitution = 0.1F,
                      .friction = 0.4F,
                      .drag = 0.1F,
                      .solver = GENERATE(from_range(solvers)),
                      .material_pairs = {{{0, 1}, 0.6F, 0.1F}}});
  run(world, 25, pile_dt);
  scatter(world, {.count = 40, .radius = 0.4F, .speed = 300, .material = 1});
  world.add({.position = {500, 50}, .radius = 20, .material = 1});
  check_same_bits(world, 6);
}

TEST_CASE("So does a gas that is long enough for tiles, also by brute force", "[step]") {
  World world({.size = {300, 6500}, .boundary = GENERATE(Boundary::walls, Boundary::periodic)});
  world.add({.position = {150, 3000}, .velocity = {0, 50}, .radius = 40});
  scatter(world, {.count = 17'000, .radius = {2, 5}, .speed = {100, 250}, .density = {1, 20}});
  check_same_bits(world, 2);

  WorldOptions brute = world.options();
  brute.broadphase = Broadphase::brute;
  CHECK(outcome(brute, disks(world), 1).first == outcome(world.options(), disks(world), 1).first);
}

TEST_CASE("A step that starts again for too many pairs keeps nothing of its first try", "[step]") {
  World world({.size = {800, 800}, .max_pairs = 154'016});
  scatter(world, {.count = 40'000, .radius = 1});
  scatter(world, {.count = 5000, .radius = 1, .speed = 12, .mass = 1000, .seed = 2});
  const std::vector<std::byte> start = world.snapshot();
  const auto hash_on = [&](int threads) {
    world.restore(start);
    with_threads(threads, [&] { world.step(1); });
    return world.state_hash();
  };
  const std::uint64_t expected = hash_on(1);
  for (const int threads : {2, 7}) CHECK(hash_on(threads) == expected);
}

TEST_CASE("Worlds that step at the same time do not affect each other", "[step]") {
  const World start = gas(5000, {});
  const auto simulate = [&] { return outcome(start.options(), disks(start)); };
  const auto alone = simulate();
  auto other = std::async(std::launch::async, simulate);
  CHECK(simulate() == alone);
  CHECK(other.get() == alone);
}

TEST_CASE("The hash notices one bit of any value, and not the storage order", "[step]") {
  World world = world_of({}, {{{9, 9}, {}, 1}, {{1, 1}, {}, 1}});
  const std::uint64_t hash = world.state_hash();
  world.step(1);
  REQUIRE(world.particles().index[0] == 1);
  CHECK(world.state_hash() == hash);

  Particle changed = disk(world, 0);
  float* const values[] = {&changed.position.x, &changed.position.y, &changed.velocity.x,
                           &changed.velocity.y, &changed.radius,     &changed.mass,
                           &changed.spin};
  if (const int which = GENERATE(range(0, 8)); which < 7) {
    *values[which] = std::nextafter(*values[which], 100.0F);
  } else {
    changed.material = 1;
  }
  world.set(world.id(0), changed);
  CHECK(world.state_hash() != hash);
}

}  // namespace carom::test
