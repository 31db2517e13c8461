#include "platform/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <exception>

#include "platform/task_dealer.hpp"

namespace carom::detail {
namespace {

/// Many pools hang if a job waits for other jobs, so a loop within a loop stays on its thread.
thread_local bool is_in_job = false;

struct Loop {
  Loop(std::size_t jobs, std::size_t count, FunctionRef<void(std::size_t)> its_task)
      : dealer(jobs, count), task(its_task) {
    std::fegetenv(&rounding);
  }

  TaskDealer dealer;
  FunctionRef<void(std::size_t)> task;
  /// The caller's. An engine's threads often flush tiny numbers to zero.
  std::fenv_t rounding{};
  std::atomic<bool> has_failed = false;
  /// No exception may pass through the pool, which may be written in another language.
  std::exception_ptr failure;
};

void work_on(void* data, std::int32_t number) noexcept {
  Loop& loop = *static_cast<Loop*>(data);
  std::fenv_t own{};
  std::fegetenv(&own);
  std::fesetenv(&loop.rounding);
  is_in_job = true;
  try {
    loop.dealer.work(static_cast<std::size_t>(number), loop.task);
  } catch (...) {
    if (!loop.has_failed.exchange(true)) loop.failure = std::current_exception();
  }
  is_in_job = false;
  std::fesetenv(&own);
}

}  // namespace

void run_as_jobs(const ParallelFor& parallel_for, int workers, std::size_t count,
                 FunctionRef<void(std::size_t)> task) {
  if (is_in_job) {
    for (std::size_t number = 0; number < count; ++number) task(number);
    return;
  }
  const std::size_t jobs = std::min(static_cast<std::size_t>(workers), count);
  Loop loop(jobs, count, task);
  parallel_for.run(parallel_for.context, static_cast<std::int32_t>(jobs), work_on, &loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
  // There is something left only if the pool has dropped all its jobs, as a cancelled one may.
  loop.dealer.work(0, task);
}

}  // namespace carom::detail
