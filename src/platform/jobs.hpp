#pragma once

// Runs a loop on the caller's own `ParallelFor`.

#include <cstddef>

#include <carom/execution.hpp>

#include "platform/function_ref.hpp"

namespace carom::detail {

/// As `run_on_workers`.
void run_as_jobs(const ParallelFor& parallel_for, int workers, std::size_t count,
                 FunctionRef<void(std::size_t)> task);

}  // namespace carom::detail
