#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "io/input_file.hpp"
#include "platform/fail.hpp"

namespace carom::detail {

/// The whole file as UTF-8, with no byte-order mark and with every line ending a "\n". It may have
/// been UTF-16. Throws `Error` if it cannot be read, is not text, or has a line of more bytes.
std::string read_text(InputFile& input, std::size_t longest_line);

/// The number of the line, from 1, that holds that byte.
std::size_t line_at(std::string_view text, std::size_t position);

/// Throws an `Error` that starts "name:line: ".
template <class... Parts>
[[noreturn]] void fail_at(const std::filesystem::path& file, std::size_t line,
                          const Parts&... parts) {
  fail(file.string(), ":", line, ": ", parts...);
}

/// Changes only the letters of ASCII.
std::string lower_case(std::string_view text);

/// A user's text, fit for a message: in quotes, cut short, and with no control characters.
std::string quoted_text(std::string_view text);

/// The choice that takes the fewest edits to reach from `word`. There must be one.
std::string_view nearest(std::string_view word, std::span<const std::string_view> choices);

/// "a, b or c".
std::string listed(std::span<const std::string_view> choices);

}  // namespace carom::detail
