#pragma once

// Numbers for people to read, and for a page's address.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom::sandbox {

/// As in 12,345.
[[nodiscard]] std::string grouped(std::uint64_t count);
/// With three significant digits: 0.0123, 12,300 or 1.23e9.
[[nodiscard]] std::string rounded(double number);
[[nodiscard]] std::string fixed(double number, int decimals);

/// With commas between them. They read back exactly.
[[nodiscard]] std::string listed(std::span<const float> numbers);
/// There are none unless the text is such a list of just that many, all finite.
[[nodiscard]] std::optional<std::vector<float>> numbers_in(std::string_view text,
                                                           std::size_t count);
/// Removes what comes before the first separator, and the separator, and returns the former.
std::string_view take_until(char separator, std::string_view& text);

}  // namespace carom::sandbox
