#pragma once

// Text from words, numbers and vectors.

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

#include <carom/vec2.hpp>

namespace carom::detail {

inline void append(std::string& text, std::string_view part) { text += part; }

/// The shortest digits that read back to the same number, whatever the locale.
template <class Number>
  requires std::is_arithmetic_v<Number>
void append(std::string& text, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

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
