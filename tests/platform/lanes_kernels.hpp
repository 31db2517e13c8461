#pragma once

#include <cstdint>

namespace carom::test {

/// The operations of platform/lanes.hpp on two numbers, as one instruction set does them.
struct LaneKernels {
  static constexpr std::uint32_t operations = 16;
  void (*apply_each)(float a, float b, float* results);
};

}  // namespace carom::test
