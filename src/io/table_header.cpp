#include "io/table_header.hpp"

#include <algorithm>

#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// A title or a preamble may come before the header, but is not this long.
constexpr std::size_t most_title_lines = 1000;

constexpr std::array delimiters{',', ';', '\t', '|', ' '};

std::vector<std::string_view> names_in(std::string_view line, char delimiter) {
  return split_fields(line.substr(line.starts_with('#') ? 1 : 0), delimiter);
}

bool has_x_and_y(const std::vector<std::string_view>& names) {
  const auto has = [&](std::string_view wanted) {
    return std::ranges::any_of(names, [&](auto name) { return lower_case(name) == wanted; });
  };
  return has("x") && has("y");
}

}  // namespace

TableHeader find_header(const std::filesystem::path& file, std::string_view text) {
  std::optional<TableHeader> found;
  for (std::size_t line = 1; !text.empty() && line <= most_title_lines; ++line) {
    const std::string_view whole = take_line(text);
    // In "#,x,y" the mark is the name of a column.
    const bool is_comment = whole.starts_with('#') && whole.find_first_of(",;") != 1;

    for (const char delimiter : delimiters) {
      const std::vector<std::string_view> fields = names_in(whole, delimiter);
      if (has_x_and_y(fields)) {
        found = TableHeader{line, delimiter, {fields.begin(), fields.end()}, text};
        if (!is_comment) return *found;
        break;
      }
      const auto is_number = [](auto field) { return parse_number<float>(field).has_value(); };
      if (!is_comment && fields.size() >= 3 && std::ranges::all_of(fields, is_number)) {
        if (found) return *found;
        fail_at(file, line,
                "a header that names the columns x, y and radius must come before this row");
      }
    }
  }
  if (!found) fail_at(file, 1, "there is no header that names the columns x, y and radius");
  return *found;
}

bool is_header(std::string_view line) {
  return std::ranges::any_of(delimiters,
                             [&](char one) { return has_x_and_y(names_in(line, one)); });
}

}  // namespace carom::detail
