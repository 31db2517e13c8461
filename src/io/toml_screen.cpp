#include "io/toml_screen.hpp"

#include "io/messages.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// The last byte of the comment or the text in quotes that starts there. Neither passes a line's
/// end.
std::size_t end_of_free_text(std::string_view text, std::size_t start) {
  const char mark = text[start];
  std::size_t at = start + 1;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == mark && mark != '#') return at;
    if (mark == '"' && text[at] == '\\') ++at;
  }
  return at - 1;
}

}  // namespace

void screen_toml(const std::filesystem::path& file, std::string_view text) {
  constexpr int most_dots = 16;
  const auto check_ascii = [&](std::size_t at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) return;
    const std::string_view line = text.substr(text.rfind('\n', at) + 1);
    fail_at(file, line_at(text, at), quoted_text(line.substr(0, line.find('\n'))),
            " is not TOML: a character beyond ASCII, such as a curly quote or a no-break space, "
            "may stand only in a comment or between two plain quotes");
  };
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    check_ascii(at);
    if (const std::string_view three = text.substr(at, 3); three == R"(""")" || three == "'''") {
      fail_at(file, line_at(text, at),
              "text in a scene has one line: write it between two plain quotes");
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
