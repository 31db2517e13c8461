#include <array>

#include "common.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

/// Saves and restores at each frame, as a game with rollback may. The counters are nanoseconds a
/// disk, beside those of the step in between.
void time_rollback(benchmark::State& state, World& world, float dt) {
  std::vector<std::byte> bytes;
  std::array<double, 4> seconds{};
  for ([[maybe_unused]] const auto iteration : state) {
    seconds[0] += seconds_of([&] { world.snapshot(bytes); });
    seconds[1] += seconds_of([&] { world.restore(bytes); });
    seconds[2] += seconds_of([&] { world.step(dt); });
    seconds[3] += seconds_of([&] { benchmark::DoNotOptimize(world.snapshot()); });
  }
  const auto disks = static_cast<double>(world.size());
  const double scale = 1e9 / static_cast<double>(state.iterations()) / disks;
  state.counters["save_ns"] = seconds[0] * scale;
  state.counters["restore_ns"] = seconds[1] * scale;
  state.counters["step_ns"] = seconds[2] * scale;
  state.counters["save_to_new_ns"] = seconds[3] * scale;
  state.counters["bytes"] = static_cast<double>(bytes.size()) / disks;
}

void rollback_gas(benchmark::State& state) {
  World world = gas(state.range(0), {.solver = Solver::discrete, .threads = 1});
  for (int step = 0; step < 10; ++step) world.step(gas_dt);
  time_rollback(state, world, gas_dt);
}

void rollback_pile(benchmark::State& state) {
  World world = test::pile(122, 82, {.restitution = 0, .threads = 1});
  for (int step = 0; step < 200; ++step) world.step(test::pile_dt);
  time_rollback(state, world, test::pile_dt);
}

/// As many fixed obstacles as disks, out of their way.
void rollback_level(benchmark::State& state) {
  World world = gas(10'000, {.solver = Solver::discrete, .threads = 1});
  for (std::size_t tile = 0; tile < world.size(); ++tile) {
    world.obstacles().add({Rect{static_cast<float>(tile), -20, 1, 1}});
  }
  time_rollback(state, world, gas_dt);
}

BENCHMARK(rollback_gas)->RangeMultiplier(10)->Range(1'000, 1'000'000);
BENCHMARK(rollback_pile);
BENCHMARK(rollback_level);

}  // namespace
}  // namespace carom::bench
