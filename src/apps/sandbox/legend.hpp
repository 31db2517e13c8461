#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace carom::sandbox {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha = 255;
};

struct Swatch {
  Colour colour;
  std::string_view meaning;
};

/// What the picture's colours mean.
struct Legend {
  /// The disks' colours at even steps from `low` to `high`. Empty if they show no quantity.
  std::vector<Colour> ramp;
  std::string low;
  std::string_view quantity;
  std::string high;
  std::vector<Swatch> swatches;

  /// Unless it is there already.
  void add(const Swatch& swatch) {
    for (const Swatch& earlier : swatches) {
      if (earlier.meaning == swatch.meaning) return;
    }
    swatches.push_back(swatch);
  }
};

}  // namespace carom::sandbox
