#include "io/digits.hpp"

#include <array>

// Not `std::to_chars`, which has no floating point before macOS 13.3.
#include <fmt/compile.h>

namespace carom::detail {
namespace {

void append_formatted(std::string& text, const auto& format, auto... numbers) {
  std::array<char, 32> digits{};
  text.append(digits.data(), fmt::format_to(digits.data(), format, numbers...));
}

}  // namespace

void append_digits(std::string& text, float number) {
  append_formatted(text, FMT_COMPILE("{}"), number);
}

void append_digits(std::string& text, double number) {
  append_formatted(text, FMT_COMPILE("{}"), number);
}

void append_digits(std::string& text, double number, int most) {
  append_formatted(text, FMT_COMPILE("{:.{}g}"), number, most);
}

}  // namespace carom::detail
