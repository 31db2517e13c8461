// The workers of a build with oneTBB.

#include <algorithm>
#include <atomic>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#if !defined(_WIN32)
#include <pthread.h>
#endif

#include "platform/task_dealer.hpp"
#include "platform/workers.hpp"

namespace carom::detail {

// A fork copies oneTBB's state, with any lock that a worker holds, and none of the workers. So once
// oneTBB has been used, a child stays out of it.
int available_workers() {
#if !defined(_WIN32)
  static constinit std::atomic<bool> is_watching_forks = false;
  static constinit std::atomic<bool> is_forked_child = false;
  if (is_forked_child) return 1;
  if (!is_watching_forks) {
    // Not a static's initialiser, whose own lock a fork could copy. Twice does no harm.
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
    is_watching_forks = true;
  }
#endif
  return tbb::this_task_arena::max_concurrency();
}

// Work stays in the caller's arena: carom makes none of its own.
void run_on_workers(int workers, std::size_t count, FunctionRef<void(std::size_t)> task) {
  const std::size_t threads = std::min(static_cast<std::size_t>(workers), count);
  TaskDealer dealer(threads, count);
  const auto work = [&](std::size_t thread) { dealer.work(thread, task); };
  // Bound to the caller's group, the loop would skip its tasks once that is cancelled. And it takes
  // the caller's rounding mode along, where workers would keep that of the arena's first use.
  tbb::task_group_context own_group(tbb::task_group_context::isolated,
                                    tbb::task_group_context::fp_settings);
  // Isolated, a waiting thread cannot pick up one of the caller's tasks and re-enter this world.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, threads, work, tbb::static_partitioner(), own_group);
  });
}

}  // namespace carom::detail
