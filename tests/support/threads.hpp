#pragma once

#include <functional>

namespace carom::test {

/// Calls `work` with that many threads available, whatever the number of cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace carom::test
