#pragma once

// The wording of errors and warnings about a file.

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "io/file_names.hpp"
#include "platform/fail.hpp"

namespace carom::detail {

/// The parts, after "name:line: ".
template <class... Parts>
std::string message_at(const std::filesystem::path& file, std::size_t line, const Parts&... parts) {
  return join(name_of(file), ":", line, ": ", parts...);
}

template <class... Parts>
[[noreturn]] void fail_at(const std::filesystem::path& file, std::size_t line,
                          const Parts&... parts) {
  fail(message_at(file, line, parts...));
}

/// Calls `read`, and puts the file's name before what that throws.
auto naming(const std::filesystem::path& file, const auto& read) {
  try {
    return read();
  } catch (const Error& fault) {
    fail(name_of(file), ": ", fault.what());
  }
}

/// A user's text, fit for a message: in quotes, cut short, and with no control characters.
std::string quoted_text(std::string_view text);

/// The choice that takes the fewest edits to reach from `word`. There must be one.
std::string_view nearest(std::string_view word, std::span<const std::string_view> choices);

/// "a, b or c".
std::string listed(std::span<const std::string_view> choices);

}  // namespace carom::detail
