#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom::cli {

/// With the digits that read back to the same number. The sum turns -0 into 0.
inline std::string cell_of(double value) { return fmt::format("{}", value + 0.0); }

/// A line of numbers and fixed words, which need no quotes.
inline std::string csv_row(const std::vector<std::string>& cells) {
  return fmt::format("{}\n", fmt::join(cells, ","));
}

}  // namespace carom::cli
