#include "io/text.hpp"

#include <algorithm>

#include "io/messages.hpp"

namespace carom::detail {
namespace {

/// The halves of a surrogate pair each become "?": such characters are in no name and no number.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  const auto put = [&](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[at]);
    const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
    const unsigned code = big_endian ? first << 8U | second : second << 8U | first;
    if (code < 0x80) {
      put(code);
    } else if (code >= 0xd800 && code < 0xe000) {
      put('?');
    } else {
      if (code >= 0x800) put(0xe0U | code >> 12U);
      put(code >= 0x800 ? 0x80U | (code >> 6U & 0x3fU) : 0xc0U | code >> 6U);
      put(0x80U | (code & 0x3fU));
    }
  }
  if (bytes.size() % 2 == 1) put(0);  // A cut file, which the caller refuses.
  return text;
}

void unify_line_endings(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

std::string read_text(InputFile& input, std::size_t longest_line) {
  const std::filesystem::path& file = input.name();
  // What is sure to be refused is not read to its end. UTF-16 takes two bytes for one.
  std::size_t line_start = input.bytes().find_last_of("\r\n") + 1;
  while (line_start + 2 * longest_line + 2 >= input.bytes().size()) {
    const std::size_t known = input.bytes().size();
    if (!input.read_more()) break;
    const std::size_t last = input.bytes().substr(known).find_last_of("\r\n");
    if (last != std::string_view::npos) line_start = known + last + 1;
  }
  std::string text = input.take();
  if (text.size() >= 2) {
    const bool big_endian = text.starts_with("\xfe\xff") || text[0] == '\0';
    if (big_endian || text.starts_with("\xff\xfe") || text[1] == '\0') {
      text = from_utf16(text, big_endian);
    }
  }
  while (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  unify_line_endings(text);

  if (const std::size_t null = text.find('\0'); null != std::string::npos) {
    fail_at(file, line_at(text, null), "this is not text: save it as UTF-8 or UTF-16");
  }
  for (std::size_t start = 0; start + longest_line < text.size();) {
    const std::size_t end = std::string_view(text).substr(start, longest_line + 1).rfind('\n');
    if (end == std::string_view::npos) {
      fail_at(file, line_at(text, start), "this line is too long: the limit is ", longest_line,
              " bytes");
    }
    start += end + 1;
  }
  return text;
}

std::size_t line_at(std::string_view text, std::size_t position) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, position), '\n')) + 1;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace carom::detail
