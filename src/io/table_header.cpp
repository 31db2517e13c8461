#include "io/table_header.hpp"

#include <algorithm>
#include <optional>

#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// A title or a preamble may come before the header, but is not this long.
constexpr std::size_t most_title_lines = 1000;

const TableColumn* column_named(std::string_view name) {
  std::string lower = lower_case(name);
  std::ranges::replace_if(lower, [](char one) { return one == ' ' || one == '-'; }, '_');
  for (const TableColumn& column : table_columns) {
    if (lower == column.name || lower == column.short_name) return &column;
  }
  return nullptr;
}

}  // namespace

TableHeader find_header(const std::filesystem::path& file, std::string_view text) {
  std::optional<TableHeader> found;
  std::size_t line = 1;
  for (; !text.empty() && line <= most_title_lines; ++line) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), whole.size() + 1));
    // In "#,x,y" the mark is the name of a column.
    const bool is_comment = whole.starts_with('#') && whole.find_first_of(",;") != 1;

    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
      Records records(whole.substr(whole.starts_with('#') ? 1 : 0), delimiter, line);
      if (!records.next()) continue;
      const std::vector<std::string_view>& fields = records.fields();
      const auto has = [&](std::string_view name) {
        return std::any_of(fields.begin(), fields.end(),
                           [&](std::string_view field) { return lower_case(field) == name; });
      };
      if (has("x") && has("y")) {
        found = TableHeader{line, delimiter, fields, text};
        if (!is_comment) return *found;
        break;
      }
      if (!is_comment && fields.size() >= 3 &&
          std::all_of(fields.begin(), fields.end(), is_plain_number)) {
        if (found) return *found;
        fail_at(file, line,
                "a header that names the columns x, y and radius must come before this row");
      }
    }
  }
  if (!found) fail_at(file, 1, "there is no header that names the columns x, y and radius");
  return *found;
}

std::vector<const TableColumn*> match_columns(const std::filesystem::path& file,
                                              const TableHeader& header,
                                              std::vector<std::string>& warnings) {
  std::vector<const TableColumn*> columns;
  const auto has = [&](const TableColumn* column) {
    return std::find(columns.begin(), columns.end(), column) != columns.end();
  };
  for (const std::string_view name : header.names) {
    const TableColumn* const column = column_named(name);
    if (column != nullptr && has(column)) {
      fail_at(file, header.line, "the column ", column->name, " comes twice: remove one");
    }
    if (column == nullptr && !name.empty() && lower_case(name) != "index") {
      warnings.push_back(message_at(file, header.line, "the column ", quoted_text(name),
                                    " is unknown, and is left unread"));
    }
    columns.push_back(column);
  }
  for (const TableColumn& column : table_columns) {
    if (column.is_required && !has(&column)) {
      fail_at(file, header.line, "the header has no column ", column.name,
              ", but a table needs x, y and radius");
    }
  }
  return columns;
}

}  // namespace carom::detail
