#include <algorithm>
#include <array>
#include <atomic>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include "platform/workers.hpp"

namespace carom::detail {
namespace {

/// Consecutive tasks that one thread starts on. Two lines apart, as CPUs fetch lines in pairs.
struct alignas(128) Share {
  std::atomic<std::size_t> next;
  std::size_t end = 0;
};

constexpr std::size_t max_shares = 64;

std::atomic<bool> is_watching_forks = false;
std::atomic<bool> is_forked_child = false;

}  // namespace

// A fork copies oneTBB's state, with any lock that a worker holds, and none of the workers. So once
// oneTBB has been used, a child stays out of it.
int available_workers() {
  if (is_forked_child) return 1;
  if (!is_watching_forks) {
    // Not a static's initialiser, whose own lock a fork could copy. Twice does no harm.
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
    is_watching_forks = true;
  }
  return tbb::this_task_arena::max_concurrency();
}

// Work stays in the caller's arena: carom makes none of its own. A thread takes the same share in
// every phase, so its rows are still in its cache, and helps with the others when it is done.
void run_on_workers(int workers, std::size_t count, FunctionRef<void(std::size_t)> task) {
  const std::size_t threads = std::min(static_cast<std::size_t>(workers), count);
  const std::size_t share_count = std::min(threads, max_shares);
  std::array<Share, max_shares> shares;
  for (std::size_t share = 0; share < share_count; ++share) {
    shares[share].next.store(count * share / share_count, std::memory_order_relaxed);
    shares[share].end = count * (share + 1) / share_count;
  }

  const auto work = [&](std::size_t thread) {
    for (std::size_t turn = 0; turn < share_count; ++turn) {
      Share& share = shares[(thread + turn) % share_count];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const std::size_t number = share.next.fetch_add(1, std::memory_order_relaxed);
        if (number < share.end) task(number);
      }
    }
  };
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
