#include "io/toml_screen.hpp"

#include <algorithm>

#include "io/messages.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// The last byte of the comment or the string that starts there, or of as much as there is of it.
std::size_t end_of_free_text(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size()) - 1;

  const bool is_multi_line = text.substr(start, 3) == std::string(3, mark);
  const std::string_view quotes = text.substr(start, is_multi_line ? 3 : 1);
  std::size_t at = start + quotes.size();
  for (; at < text.size() && (is_multi_line || text[at] != '\n'); ++at) {
    if (text.substr(at).starts_with(quotes)) {
      // A multi-line string may end with one or two quotes of its own.
      return is_multi_line ? std::min({text.find_first_not_of(mark, at), text.size(), at + 5}) - 1
                           : at;
    }
    if (mark == '"' && text[at] == '\\') ++at;
  }
  return at - 1;
}

}  // namespace

void screen_toml(const std::filesystem::path& file, std::string_view text) {
  constexpr int most_dots = 16;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (static_cast<unsigned char>(mark) >= 0x80) {
      std::string_view rest = text.substr(text.rfind('\n', at) + 1);
      fail_at(file, line_at(text, at), quoted_text(take_line(rest)),
              " is not TOML: a character beyond ASCII, such as a curly quote or a no-break space, "
              "may stand only in a comment or between two plain quotes");
    }
    if (mark == '"' || mark == '\'' || mark == '#') at = end_of_free_text(text, at);
    if (mark == '\n' || mark == ',' || mark == '=') dots = 0;
    if (mark == '.' && ++dots > most_dots) {
      fail_at(file, line_at(text, at), "this key has over ", most_dots,
              " dots, but no scene has such a key");
    }
  }
}

}  // namespace carom::detail
