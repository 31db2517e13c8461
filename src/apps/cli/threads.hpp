#pragma once

#include <functional>

namespace carom::cli {

/// Calls `work` in a oneTBB arena of exactly that many threads, even above the number of cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace carom::cli
