#pragma once

// Layers as tables and scenes write them.

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace carom::detail {

inline constexpr std::string_view layers_rule =
    "a whole number from 0 to 4294967295, with a bit for each layer: 1, 2, 4 and so on";

/// Nothing unless it fits 32 bits.
inline std::optional<std::uint32_t> as_whole_number(double number) {
  if (!(number >= 0 && number <= UINT32_MAX && number == std::floor(number))) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

}  // namespace carom::detail
