#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/input_file.hpp"

namespace carom::detail {

/// The whole file as UTF-8, with no byte-order mark and with every line ending a "\n". It may have
/// been UTF-16. Throws `Error` if it cannot be read, is not text, or has a line of more bytes.
std::string read_text(InputFile& input, std::size_t longest_line);

/// Removes the first line from the text, and returns it without its ending.
std::string_view take_line(std::string_view& text);

/// The number of the line, from 1, that holds that byte.
std::size_t line_at(std::string_view text, std::size_t position);

/// Changes only the letters of ASCII.
std::string lower_case(std::string_view text);

}  // namespace carom::detail
