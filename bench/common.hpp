#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include <benchmark/benchmark.h>

#include <carom/carom.hpp>

#include "support/gas.hpp"

namespace carom::bench {

using test::gas;
using test::gas_dt;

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
