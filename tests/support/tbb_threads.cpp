#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include "support/threads.hpp"

void carom::test::with_threads(int threads, const std::function<void()>& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}
