#include "io/messages.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace carom::detail {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string quoted_text(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; },
      '?');
  return join("\"", shown, text.size() > longest ? "...\"" : "\"");
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> choices) {
  return *std::min_element(choices.begin(), choices.end(), [&](auto a, auto b) {
    return edit_distance(word, a) < edit_distance(word, b);
  });
}

std::string listed(std::span<const std::string_view> choices) {
  std::string text;
  for (std::size_t at = 0; at < choices.size(); ++at) {
    if (at > 0) text += at + 1 < choices.size() ? ", " : " or ";
    text += choices[at];
  }
  return text;
}

}  // namespace carom::detail
