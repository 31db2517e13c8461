#include "apps/cli/threads.hpp"

#if defined(CAROM_USE_TBB)
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#endif

#include "platform/fail.hpp"

namespace carom::cli {

void with_threads(int threads, const std::function<void()>& work) {
#if defined(CAROM_USE_TBB)
  // This limit holds for the whole process, so it is a program's to set, and never the library's.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
#else
  if (threads > 1)
    detail::fail("--threads is ", threads, ", but a build without oneTBB has only one");
  work();
#endif
}

}  // namespace carom::cli
