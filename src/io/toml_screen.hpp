#pragma once

#include <filesystem>
#include <string_view>

namespace carom::detail {

/// Refuses what toml++ 3.3 cannot be trusted with. It follows a dotted key until the stack runs
/// out, and its test for white space is undefined for some letters beyond ASCII.
void screen_toml(const std::filesystem::path& file, std::string_view text);

}  // namespace carom::detail
