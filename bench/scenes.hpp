#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include <benchmark/benchmark.h>

#include <carom/carom.hpp>

namespace carom::bench {

inline constexpr float gas_dt = 1.0F / 120;

/// The gas of examples/gas.toml, 40% full, at any count.
inline World gas(std::int64_t count, WorldOptions options) {
  options.size = Vec2{3900, 2600} * std::sqrt(static_cast<float>(count) / 100'000);
  World world(options);
  scatter(world, {.count = static_cast<std::uint64_t>(count),
                  .radius = {2, 5},
                  .speed = {100, 200},
                  .density = {1, 20}});
  return world;
}

/// 1, 2, 4 and so on, and all there are.
inline std::vector<std::int64_t> thread_counts() {
  return benchmark::CreateRange(1, default_threads(), 2);
}

/// Shows the time a disk and iteration.
inline void report_per_disk(benchmark::State& state, std::size_t disks) {
  using benchmark::Counter;
  state.counters["per_disk"] =
      Counter(static_cast<double>(disks), Counter::kIsIterationInvariantRate | Counter::kInvert);
}

}  // namespace carom::bench
