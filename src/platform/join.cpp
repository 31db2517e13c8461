#include "platform/join.hpp"

#include <limits>
#include <locale>
#include <sstream>

namespace carom::detail {
namespace {

// Not `std::to_chars`, which has no floating point before macOS 13.3.
template <class Number>
std::string digits_of(Number number) {
  using Limits = std::numeric_limits<Number>;
  std::stringstream stream;
  stream.imbue(std::locale::classic());
  for (int count = Limits::digits10;; ++count) {
    stream.clear();
    stream.str("");
    stream.precision(count);
    Number read = 0;
    stream << number;
    stream >> read;
    if (count == Limits::max_digits10 || (!stream.fail() && read == number)) return stream.str();
  }
}

}  // namespace

void append(std::string& text, float number) { text += digits_of(number); }
void append(std::string& text, double number) { text += digits_of(number); }

}  // namespace carom::detail
