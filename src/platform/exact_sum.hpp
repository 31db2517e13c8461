#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace carom::detail {

/// A sum of floats, with the same bits in any order. Each goes, as a whole number, to a counter for
/// its group of eight exponents. It has room for 2^32 of them.
class ExactSum {
 public:
  void add(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t exponent = bits >> 23U & 0xffU;
    const std::uint64_t significand = (bits & 0x7f'ffffU) | (exponent > 0 ? 0x80'0000U : 0);
    const std::uint64_t size = significand << std::max(exponent, 1U) % 8;
    const std::uint64_t sign = 0 - std::uint64_t{bits >> 31U};
    counters_[exponent / 8] += (size ^ sign) - sign;
  }

  ExactSum& operator+=(const ExactSum& more) {
    for (std::size_t at = 0; at < counters_.size(); ++at) counters_[at] += more.counters_[at];
    return *this;
  }

  [[nodiscard]] double value() const {
    double sum = 0;
    double unit = 0x1p-150;
    for (const std::uint64_t counter : counters_) {
      sum += static_cast<double>(static_cast<std::int64_t>(counter)) * unit;
      unit *= 256;
    }
    return sum;
  }

 private:
  std::array<std::uint64_t, 32> counters_{};
};

}  // namespace carom::detail
