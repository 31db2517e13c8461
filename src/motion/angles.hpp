#pragma once

#include "disks/columns.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// Turns each disk's `angle` through a step, by the mean of its spins before and after.
class Angles {
 public:
  /// The two have the same disks, in any order.
  void advance(const Executor& executor, const Columns& before, std::uint32_t index_limit, float dt,
               float dither, Columns& after);

 private:
  /// By index.
  Buffer<float> spins_;
};

}  // namespace carom::detail
