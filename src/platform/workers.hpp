#pragma once

// The threads of a caller who has no `ParallelFor`. A program links exactly one implementation:
// workers_tbb.cpp, workers_serial.cpp, or the tests' own on plain threads.

#include <cstddef>

#include "platform/function_ref.hpp"

namespace carom::detail {

/// How many threads can work for the calling one, itself included.
int available_workers();

/// Calls `task` once for each number below `count`, on at most `workers` threads, in any order.
/// Returns when all have ended, and rethrows what one of them threw.
void run_on_workers(int workers, std::size_t count, FunctionRef<void(std::size_t)> task);

}  // namespace carom::detail
