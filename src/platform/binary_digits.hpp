#pragma once

// Rounding a count so that only its first few binary digits can be other than 0.

#include <algorithm>
#include <bit>
#include <cstdint>

namespace carom::detail {

/// What the last of that many leading digits is worth.
inline std::uint32_t unit_of_digits(std::uint32_t count, std::uint32_t digits) {
  return std::max(1U, std::bit_floor(count) >> (digits - 1));
}

inline std::uint32_t round_down_to_digits(std::uint32_t count, std::uint32_t digits) {
  return count - count % unit_of_digits(count, digits);
}

inline std::uint32_t round_up_to_digits(std::uint32_t count, std::uint32_t digits) {
  return round_down_to_digits(count + unit_of_digits(count, digits) - 1, digits);
}

}  // namespace carom::detail
