#pragma once

#include "disks/columns.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// Turns each disk's `angle` through a step, as under drag and a steady torque that lead from its
/// spin before to that after.
class Angles {
 public:
  /// The two have the same disks, in any order. The drag is the world's.
  void advance(const Executor& executor, const Columns& before, std::uint32_t index_limit,
               float drag, float dt, float dither, Columns& after);

 private:
  /// By index.
  Buffer<float> spins_;
};

}  // namespace carom::detail
