#pragma once

// Text from words, numbers and vectors.

#include <concepts>
#include <string>
#include <string_view>

#include <carom/vec2.hpp>

namespace carom::detail {

inline void append(std::string& text, std::string_view part) { text += part; }

void append(std::string& text, std::integral auto number) { text += std::to_string(number); }

/// As few digits as read back to the same number, whatever the locale. It takes microseconds:
/// io/digits.hpp has the one for tables.
void append(std::string& text, float number);
void append(std::string& text, double number);

inline void append(std::string& text, Vec2 vector) {
  text += '(';
  append(text, vector.x);
  text += ", ";
  append(text, vector.y);
  text += ')';
}

template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

}  // namespace carom::detail
