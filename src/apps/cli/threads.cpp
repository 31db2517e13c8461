#include "apps/cli/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace carom::cli {

void with_threads(int threads, const std::function<void()>& work) {
  // This limit holds for the whole process, so it is a program's to set, and never the library's.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

}  // namespace carom::cli
