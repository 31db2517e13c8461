#include "impacts/tiles.hpp"

#include "support/crowd.hpp"
#include "support/medley.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"
#include "world/inspector.hpp"

namespace carom::test {
namespace {

using detail::Inspector;
using detail::TileOptions;

struct Result {
  std::vector<std::byte> snapshot;
  std::vector<double> figures;

  bool operator==(const Result&) const = default;
};

/// All that users can see of some steps. It adds to `reruns`.
Result outcome_with(const TileOptions& options, const World& start, float dt,
                    std::uint64_t& reruns) {
  World world;
  world.restore(start.snapshot());
  Inspector::tiles(world).options = options;
  Result result;
  for (int step = 0; step < 2; ++step) {
    world.step(dt);
    const Statistics& statistics = world.statistics();
    result.figures.insert(result.figures.end(),
                          {statistics.virial, 1.0 * statistics.collisions,
                           1.0 * statistics.wall_collisions, 1.0 * statistics.rounds});
    for (const HitEvent& hit : world.events().hits)
      result.figures.insert(result.figures.end(), {hit.time, hit.impulse, hit.point.x});
    for (const SensorEvent& sensed : world.events().sensed) result.figures.push_back(sensed.time);
  }
  result.snapshot = world.snapshot();
  reruns += Inspector::tiles(world).reruns();
  return result;
}

/// Returns how often tiles had to run again.
std::uint64_t check_against_one_loop(const World& start, float dt) {
  std::uint64_t reruns = 0;
  const Result expected = outcome_with({.count = 1, .takes_batches = false}, start, dt, reruns);
  for (const TileOptions options :
       {TileOptions{.count = 1}, TileOptions{.count = 4}, TileOptions{.count = 7, .halo = 0.3F},
        TileOptions{.count = 30, .halo = 1}, TileOptions{.count = 2, .halo = 0}}) {
    CAPTURE(options.count, options.halo);
    const bool is_same = outcome_with(options, start, dt, reruns) == expected;
    CHECK(is_same);
  }
  return reruns;
}

}  // namespace

TEST_CASE("Any tiling gives the bits of one loop that takes one hit at a time", "[impacts]") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  // Some of those halos are far too thin, and the check must notice.
  CHECK(check_against_one_loop(medley(seed, 2000), medley_dt) > 0);
}

TEST_CASE("So does a lattice that touches, where hits tie and run through every tile",
          "[impacts][serial]") {
  World world({.size = {40, 40}, .boundary = Boundary::open, .restitution = GENERATE(1.0F, 0.7F)});
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) world.add(ball(Vec2{x + 1.0F, y + 1.0F}));
    world.add(ball({-0.5F, y + 1.0F}, {1, 0}));
    world.add(ball({y + 1.0F, -0.5F}, {0, 1}));
  }
  CHECK(check_against_one_loop(world, 1) > 0);
}

TEST_CASE("So does the spray of a heavy bullet, whose bounds end at horizons", "[impacts]") {
  World world({.size = {200, 200},
               .boundary = GENERATE(Boundary::walls, Boundary::periodic),
               .restitution = GENERATE(0.0F, 1.0F),
               .friction = 0.2F});
  world.add(ball({50, 100}, {30, 5}, 2, 1000));
  scatter(world, {.count = 4000, .radius = 0.5F, .speed = 0.2F});
  CHECK(check_against_one_loop(world, 1) > 0);
}

TEST_CASE("So does a pile under fire, which is one tile", "[impacts]") {
  World world = pile(150, 6, {.restitution = 0.3F, .friction = 0.3F});
  run(world, 20, pile_dt);
  scatter(world, {.count = 200, .radius = 0.4F, .speed = 300});
  CHECK(check_against_one_loop(world, pile_dt) == 0);
}

TEST_CASE("So does a steered crowd, whose first hits all tie", "[impacts]") {
  World world({.size = {110, 110}, .restitution = 0});
  scatter(world, {.count = 6000, .radius = 0.5F});
  for (int step = 0; step < 40; ++step) {
    world.step(frame);
    steer(world, {55, 55}, 10);
  }
  CHECK(check_against_one_loop(world, frame) == 0);
}

TEST_CASE("The usual halo is wide enough for nearly every tile of a gas", "[impacts]") {
  World world = gas(20'000, {});
  Inspector::tiles(world).options.count = 16;
  run(world, 20, gas_dt);
  CHECK(Inspector::tiles(world).all().size() == 16);
  CHECK(Inspector::tiles(world).reruns() < 16);
}

}  // namespace carom::test
