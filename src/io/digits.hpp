#pragma once

// Numbers as text, fast enough for the rows of a table, and whatever the locale.

#include <concepts>
#include <string>

namespace carom::detail {

void append_digits(std::string& text, std::integral auto number) { text += std::to_string(number); }
/// The shortest that read back to the same number.
void append_digits(std::string& text, float number);
void append_digits(std::string& text, double number);
/// At most that many that are significant.
void append_digits(std::string& text, double number, int most);

}  // namespace carom::detail
