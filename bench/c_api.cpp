#include <algorithm>
#include <cmath>

#include <carom/carom.h>

#include "common.hpp"

namespace carom::bench {
namespace {

/// The same steps from C and from C++, by turns. The ratio is that of their best times.
void step_from_c(benchmark::State& state) {
  World world = gas(state.range(0), {.threads = 1});
  const std::vector<std::byte> start = world.snapshot();
  carom_world_options options;
  carom_world_options_init(&options, sizeof options);
  options.threads = 1;
  carom_world* twin = nullptr;
  carom_world_create(&options, sizeof options, &twin);
  if (carom_world_restore(twin, start.data(), start.size()) != CAROM_OK)
    state.SkipWithError(carom_error());

  double from_cpp = HUGE_VAL;
  double from_c = HUGE_VAL;
  for ([[maybe_unused]] const auto iteration : state) {
    from_cpp = std::min(from_cpp, seconds_of([&] { world.step(gas_dt); }));
    from_c = std::min(from_c, seconds_of([&] { carom_world_step(twin, gas_dt); }));
  }
  state.counters["ratio"] = from_c / from_cpp;
  carom_world_destroy(twin);
}

BENCHMARK(step_from_c)->Arg(1'000)->Arg(100'000)->Iterations(200);

}  // namespace
}  // namespace carom::bench
