#pragma once

#include <filesystem>
#include <string_view>

namespace carom::detail {

/// Refuses two kinds of file before toml++ sees them. It would follow a long dotted key until the
/// stack runs out, and would not say what is wrong with a curly quote.
void screen_toml(const std::filesystem::path& file, std::string_view text);

}  // namespace carom::detail
