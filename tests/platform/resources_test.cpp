#include "support/allocations.hpp"
#include "support/keepsake.hpp"
#include "support/obstacles.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// In a gas, lasting contacts are a rare event. This lets their buffers grow too.
void use_contacts(World& world) {
  for (std::uint32_t index = 0; index < 3; ++index) {
    world.add(std::vector(4, disk(world, index)));
    world.step(gas_dt);
  }
}

}  // namespace

TEST_CASE("Once its buffers have grown, a step allocates nothing", "[platform]") {
  World world = gas(10'000, {.solver = GENERATE(from_range(solvers)), .threads = GENERATE(1, 0)});
  const std::uint64_t at_first = allocations();
  use_contacts(world);
  run(world, 100, gas_dt);
  const std::uint64_t grown = allocations();
  run(world, 100, gas_dt);
  const std::uint64_t at_last = allocations();
  CHECK(grown > at_first);
  CHECK(at_last == grown);
}

TEST_CASE("Nor does a step of a pile at rest", "[platform]") {
  World world = pile(250, 10, {.restitution = 0, .friction = 0.5F, .drag = 2});
  run(world, 200, pile_dt);
  const std::uint64_t grown = allocations();
  run(world, 50, pile_dt);
  const std::uint64_t at_last = allocations();
  CHECK(world.statistics().contacts > 2500);
  CHECK(at_last == grown);
}

TEST_CASE("Nor does one with obstacles, sensors and events", "[platform]") {
  World world = gas(1'000, {.solver = GENERATE(from_range(solvers)), .report_hits = all_layers});
  const ColliderId player = world.obstacles().add({Circle{{200, 100}, 10}});
  world.obstacles().add({.shape = Rect{50, 50, 100, 100}, .sensor = true});
  scatter(world, {.count = 10, .radius = 1, .speed = 300, .sensor = true});
  use_contacts(world);
  const auto play = [&] {
    for (int step = 0; step < 100; ++step) {
      world.obstacles().move_by(player, {step % 2 == 0 ? 1.0F : -1.0F, 0});
      world.step(gas_dt);
    }
    return allocations();
  };
  play();
  play();
  const std::uint64_t grown = play();
  const std::uint64_t at_last = play();
  CHECK(at_last == grown);
}

TEST_CASE("A second search allocates nothing", "[platform]") {
  const World world = gas(20'000, {});
  const ConstParticleSpans all = world.particles();
  const std::vector<float> radius(all.size(), 5);
  PairFinder finder;
  const std::size_t pairs = finder.find(all.x, all.y, radius).size();
  const std::uint64_t before = allocations();
  const std::size_t again = finder.find(all.x, all.y, radius).size();
  const std::uint64_t after = allocations();
  CHECK(after == before);
  CHECK(again == pairs);
}

TEST_CASE("A step that runs out of memory, at any point, changes nothing", "[platform]") {
  const WorldOptions options{
      .restitution = 0, .solver = GENERATE(from_range(solvers)), .threads = 1};
  const auto [is_pile, is_game] =
      GENERATE(table<bool, bool>({{false, false}, {true, false}, {false, true}}));
  const auto make = [&] {
    if (is_game) return arcade(options, 100);
    World world = is_pile ? pile(6, 6, options) : gas(300, options);
    if (is_pile) {
      run(world, 30, pile_dt);
      for (int seed = 2; seed < 22; ++seed) world.add(loose_rows(6, 6, seed));
    }
    return world;
  };
  World reference = make();
  const std::vector<Particle> start = disks(reference);
  const double time = reference.time();
  reference.step(gas_dt);

  int failures = 0;
  for (bool failed = true; failed;) {
    World world = make();
    fail_allocation_after(failures);
    try {
      world.step(gas_dt);
      fail_allocation_after(-1);
      failed = false;
    } catch (const std::bad_alloc&) {
      ++failures;
      REQUIRE(world.time() == time);
      REQUIRE(disks(world) == start);
      world.step(gas_dt);
    }
    REQUIRE(world.state_hash() == reference.state_hash());
    REQUIRE(std::ranges::equal(world.events().hits, reference.events().hits));
    REQUIRE(std::ranges::equal(world.events().sensed, reference.events().sensed));
  }
  CHECK(failures > 5);
}

TEST_CASE("Nor does a restore that runs out of memory", "[platform]") {
  const std::vector<std::byte> bytes = keepsake().snapshot();
  const std::vector<std::byte> before = arcade({}, 20).snapshot();
  int failures = 0;
  for (bool failed = true; failed; ++failures) {
    World world;
    world.restore(before);
    fail_allocation_after(failures);
    try {
      world.restore(bytes);
      failed = false;
    } catch (const std::bad_alloc&) {
      failed = true;
    }
    fail_allocation_after(-1);
    REQUIRE((world.snapshot() == (failed ? before : bytes)));
    world.step(frame);
  }
  CHECK(failures > 20);
}

TEST_CASE("A space that runs out of memory, at any point, stays whole", "[platform]") {
  std::vector<Collider> row;
  row.reserve(600);
  for (int at = 0; at < 600; ++at) row.push_back({Rect{9.0F * at, 0, 10, 1}, at < 400 ? 1U : 2U});
  const std::span<const Collider> all(row);

  int failures = 0;
  for (bool failed = true; failed; ++failures) {
    Space space({.threads = 1});
    space.add(all.first(100));
    REQUIRE(space.pairs(3, 3).size() == 99);
    fail_allocation_after(failures);
    try {
      space.add(all.subspan(100));
      space.consume(1, 2);
      failed = false;
    } catch (const std::bad_alloc&) {
      REQUIRE((space.size() == 100 || space.size() == 600));
    }
    fail_allocation_after(-1);
    REQUIRE(space.pairs(3, 3).size() == space.size() - (failed ? 1 : 2));
  }
  CHECK(failures > 20);
}

}  // namespace carom::test
