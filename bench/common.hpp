#pragma once

#include <chrono>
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

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Shows the time a disk and iteration.
inline void report_per_disk(benchmark::State& state, std::size_t disks) {
  using benchmark::Counter;
  state.counters["per_disk"] =
      Counter(static_cast<double>(disks), Counter::kIsIterationInvariantRate | Counter::kInvert);
}

}  // namespace carom::bench
