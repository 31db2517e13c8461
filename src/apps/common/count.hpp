#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace carom::common {

/// There is none unless the text is all decimal digits, and fits.
[[nodiscard]] inline std::optional<std::uint64_t> count_in(std::string_view text) {
  std::uint64_t count = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(count)
                                                                   : std::nullopt;
}

}  // namespace carom::common
