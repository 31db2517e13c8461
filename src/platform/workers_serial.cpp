// For builds without oneTBB, where carom starts no thread, and has only those of a `ParallelFor`.

#include "platform/workers.hpp"

namespace carom::detail {

int available_workers() { return 1; }

void run_on_workers(int /*workers*/, std::size_t count, FunctionRef<void(std::size_t)> task) {
  for (std::size_t number = 0; number < count; ++number) task(number);
}

}  // namespace carom::detail
