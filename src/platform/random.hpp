#pragma once

#include <cmath>
#include <cstdint>

#include <carom/vec2.hpp>

#include "platform/mix.hpp"

namespace carom::detail {

/// The same numbers on every platform, which the standard distributions and `sin` do not give.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  /// From `low` to `high`.
  float uniform(float low, float high) {
    const double unit = static_cast<double>(mix(state_++) >> 11U) * 0x1p-53;
    return static_cast<float>(double{low} + (double{high} - double{low}) * unit);
  }

  /// A unit vector.
  Vec2 direction() {
    while (true) {
      const Vec2 point{uniform(-1, 1), uniform(-1, 1)};
      const float length = std::sqrt(point.x * point.x + point.y * point.y);
      if (length > 0.01F && length <= 1) return point / length;
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace carom::detail
