#include "apps/sandbox/words.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "platform/join.hpp"

namespace carom::sandbox {

std::string grouped(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string rounded(double number) {
  if (number == 0 || !std::isfinite(number)) return detail::join(std::abs(number));
  if (number < 0) return "-" + rounded(-number);
  int power = static_cast<int>(std::floor(std::log10(number)));
  double digits = std::round(number / std::pow(10.0, power - 2));
  if (digits >= 1000) {
    digits /= 10;
    ++power;
  }
  if (power < -3 || power > 5) return detail::join(static_cast<float>(digits / 100), "e", power);
  const double value = digits * std::pow(10.0, power - 2);
  return power >= 2 ? grouped(static_cast<std::uint64_t>(std::llround(value)))
                    : (std::ostringstream() << value).str();
}

std::string fixed(double number, int decimals) {
  return (std::ostringstream() << std::fixed << std::setprecision(decimals) << number).str();
}

std::string listed(std::span<const float> numbers) {
  std::string text;
  for (const float number : numbers) text += detail::join(text.empty() ? "" : ",", number);
  return text;
}

std::optional<std::vector<float>> numbers_in(std::string_view text, std::size_t count) {
  std::vector<float> numbers(count);
  for (float& number : numbers) {
    std::istringstream word{std::string(take_until(',', text))};
    if (!(word >> number) || !word.eof() || !std::isfinite(number)) return std::nullopt;
  }
  return text.empty() ? std::optional(numbers) : std::nullopt;
}

std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

}  // namespace carom::sandbox
