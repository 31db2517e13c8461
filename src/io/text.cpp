#include "io/text.hpp"

#include <algorithm>
#include <iterator>

#include <utf8.h>

#include "io/messages.hpp"

namespace carom::detail {
namespace {

[[noreturn]] void fail_as_binary(const std::filesystem::path& file, std::size_t line) {
  fail_at(file, line, "this is not text: the file is binary, or damaged");
}

/// Throws what utfcpp throws for bytes that are no UTF-16.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t at = 0; at < units.size(); ++at) {
    const auto high = static_cast<unsigned char>(bytes[2 * at + (big_endian ? 0 : 1)]);
    const auto low = static_cast<unsigned char>(bytes[2 * at + (big_endian ? 1 : 0)]);
    units[at] = static_cast<char16_t>(high << 8U | low);
  }
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

/// With no mark, UTF-16 shows in its first letter, one of whose bytes is 0.
std::string decoded(const std::filesystem::path& file, std::string bytes) {
  if (bytes.size() < 2) return bytes;
  const bool big_endian = bytes.starts_with("\xfe\xff") || bytes[0] == '\0';
  if (!big_endian && !bytes.starts_with("\xff\xfe") && bytes[1] != '\0') return bytes;
  if (bytes.size() % 2 == 1) fail_as_binary(file, 1);
  try {
    return from_utf16(bytes, big_endian);
  } catch (const utf8::exception&) {
    fail_as_binary(file, 1);
  }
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
  std::string text = decoded(file, input.take());
  while (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  unify_line_endings(text);

  if (const std::size_t null = text.find('\0'); null != std::string::npos) {
    fail_as_binary(file, line_at(text, null));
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

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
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
