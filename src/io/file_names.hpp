#pragma once

// carom's text is UTF-8. On Windows, a path would take it for the program's code page.

#include <filesystem>
#include <string>
#include <string_view>

namespace carom::detail {

inline std::string name_of(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

inline std::filesystem::path file_named(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace carom::detail
