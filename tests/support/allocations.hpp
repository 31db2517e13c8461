#pragma once

#include <cstdint>

namespace carom::test {

/// Calls of `operator new` so far, on any thread.
std::uint64_t allocations();

/// Makes one call of `operator new` fail: the one after that many more. -1 makes none fail.
void fail_allocation_after(std::int64_t successes);

}  // namespace carom::test
