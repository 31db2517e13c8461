#include "platform/executor.hpp"

#include <algorithm>

#include "platform/dispatch.hpp"
#include "platform/fail.hpp"
#include "platform/jobs.hpp"
#include "platform/trace.hpp"
#include "platform/workers.hpp"

namespace carom {

int default_threads() { return detail::available_workers(); }

namespace detail {
namespace {

/// A parallel loop costs 2 to 4 µs, which is what a phase spends on about this many rows.
constexpr std::size_t fewest_parallel_rows = 2048;

/// Each thread has scratch memory of its own.
constexpr int most_own_threads = 4096;

int usable_threads(int wanted, const ParallelFor& own) {
  if (wanted < 0) fail("threads is ", wanted, ", but must be positive, or 0 for all");
  if (own.run == nullptr && own != ParallelFor{})
    fail("parallel_for has a context or threads, but its run is null");
  if (own.run != nullptr && (own.threads < 1 || own.threads > most_own_threads))
    fail("parallel_for.threads is ", own.threads, ", but must be from 1 to ", most_own_threads);
  if (wanted == 1) return 1;
  const int available = own.run != nullptr ? own.threads : available_workers();
  return wanted == 0 ? available : std::min(wanted, available);
}

}  // namespace

Executor::Executor(const Machine& machine)
    : threads_(usable_threads(machine.threads, machine.parallel_for)),
      simd_(usable_level(machine.simd)),
      parallel_for_(machine.parallel_for),
      trace_(Trace::current()) {}

int Executor::planned_threads() const {
  return trace_ != nullptr && trace_->planned_threads > 0 ? trace_->planned_threads : threads_;
}

Executor Executor::sized_for(std::size_t rows) const {
  Executor sized = *this;
  if (rows < fewest_parallel_rows) {
    sized.threads_ = 1;
    sized.trace_ = nullptr;
  }
  return sized;
}

void Executor::for_each(std::size_t count, FunctionRef<void(std::size_t)> task) const {
  const auto run = [&](FunctionRef<void(std::size_t)> work) {
    if (threads_ == 1 || count <= 1) {
      for (std::size_t number = 0; number < count; ++number) work(number);
    } else if (parallel_for_.run != nullptr) {
      run_as_jobs(parallel_for_, threads_, count, work);
    } else {
      run_on_workers(threads_, count, work);
    }
  };
  if (trace_ != nullptr && count > 1) [[unlikely]] {
    trace_->record(count, task, run);
  } else {
    run(task);
  }
}

void Executor::for_each_piece(std::size_t count, FunctionRef<void(Range)> task) const {
  const Range rows{0, static_cast<std::uint32_t>(count)};
  for_each(rows.pieces(piece_rows),
           [&](std::size_t piece) { task(rows.piece(piece, piece_rows)); });
}

}  // namespace detail
}  // namespace carom
