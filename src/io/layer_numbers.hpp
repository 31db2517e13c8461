#pragma once

// Layers as tables and scenes write them.

#include <cmath>
#include <optional>
#include <string_view>

#include <carom/layers.hpp>

namespace carom::detail {

inline constexpr std::string_view layers_rule =
    "a whole number from 0 to 4294967295, with a bit for each layer: 1, 2, 4 and so on";

inline std::optional<Layers> as_layers(double number) {
  if (!(number >= 0 && number <= all_layers && number == std::floor(number))) return std::nullopt;
  return static_cast<Layers>(number);
}

}  // namespace carom::detail
