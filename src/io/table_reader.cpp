#include "io/table_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

// Emscripten's standard library reads no floats.
#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
namespace floats = fast_float;
#else
namespace floats = std;
#endif

#include "dynamics/checks.hpp"
#include "io/records.hpp"
#include "io/table_columns.hpp"
#include "io/text.hpp"

namespace carom {
namespace detail {
namespace {

using Path = std::filesystem::path;

/// A title or a preamble may come before the header, but is not this long.
constexpr std::size_t most_title_lines = 1000;

/// Some thousands of columns.
constexpr std::size_t longest_table_line = std::size_t{1} << 16U;

const TableColumn* column_named(std::string_view name) {
  std::string lower = lower_case(name);
  std::ranges::replace_if(lower, [](char one) { return one == ' ' || one == '-'; }, '_');
  for (const TableColumn& column : table_columns) {
    if (lower == column.name || lower == column.short_name) return &column;
  }
  return nullptr;
}

/// The nearest float, whatever the locale. What is too large for one gives infinity.
std::optional<float> parse_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  float value = 0;
  const auto [stop, error] = floats::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument) return std::nullopt;
  if (error == std::errc()) return value;
  double wide = HUGE_VAL;
  floats::from_chars(text.data(), end, wide);
  return std::abs(wide) < 1 ? static_cast<float>(wide) : HUGE_VALF;
}

struct Header {
  std::size_t line = 0;
  char delimiter = ',';
  std::vector<std::string_view> names;
  /// The text after it.
  std::string_view body;
};

/// The first line that names the columns x and y, with whichever delimiter makes it do so. It may
/// be a comment, as `numpy.savetxt` writes it, unless a plain one follows before the data.
Header find_header(const Path& file, std::string_view text) {
  std::optional<Header> found;
  std::size_t line = 1;
  for (; !text.empty() && line <= most_title_lines; ++line) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), whole.size() + 1));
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
        found = Header{line, delimiter, fields, text};
        if (!is_comment) return *found;
        break;
      }
      const auto is_number = [](std::string_view field) { return parse_number(field).has_value(); };
      if (!is_comment && fields.size() >= 3 &&
          std::all_of(fields.begin(), fields.end(), is_number)) {
        if (found) return *found;
        fail_at(file, line,
                "a header that names the columns x, y and radius must come before this row");
      }
    }
  }
  if (!found) fail_at(file, 1, "there is no header that names the columns x, y and radius");
  return *found;
}

/// For each field of a row, the column that it holds, or null.
std::vector<const TableColumn*> match_columns(const Path& file, const Header& header,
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
      warnings.push_back(join(file.string(), ":", header.line, ": the column ", quoted_text(name),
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

/// Reads the numbers of one table, which has decimal points or decimal commas, but not both.
class NumberReader {
 public:
  NumberReader(const Path& file, char delimiter)
      : file_(file), comma_is_decimal_(delimiter == ';') {}

  float read(std::string_view text, std::string_view column, std::size_t line) {
    const Cell cell{text, column, line};
    std::optional<float> value = parse_number(text);
    if (!value) value = parse_respelled(cell);
    if (!value) refuse(cell, "must be a number");
    if (!std::isfinite(*value)) refuse(cell, "must be finite, and within float32's range");

    if (!point_ && text.find('.') != std::string_view::npos) point_ = cell;
    if (point_ && comma_) {
      refuse(*comma_, join("line ", point_->line, " has ", quoted_text(point_->text),
                           ": use one decimal mark, and no thousands separator"));
    }
    return *value;
  }

  /// Call after the last number.
  void finish() const {
    if (comma_ && !comma_is_decimal_) {
      refuse(*comma_, "that comma may mark decimals or thousands: write a point, or leave it out");
    }
  }

 private:
  struct Cell {
    std::string_view text;
    std::string_view column;
    std::size_t line;
  };

  [[noreturn]] void refuse(const Cell& cell, std::string_view why) const {
    fail_at(file_, cell.line, cell.column, " is ",
            cell.text.empty() ? "empty" : quoted_text(cell.text), ", but ", why);
  }

  /// A number with a plus, a typographic minus or a decimal comma.
  std::optional<float> parse_respelled(const Cell& cell) {
    constexpr std::string_view minus_sign = "\xe2\x88\x92";
    std::string text(cell.text);
    if (text.starts_with(minus_sign)) text.replace(0, minus_sign.size(), 1, '-');
    if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
      const std::size_t digit = text.starts_with('-') ? 1 : 0;
      const bool may_group =
          text.size() == comma + 4 && comma > digit && comma <= digit + 3 && text[digit] != '0';
      if (!may_group) comma_is_decimal_ = true;
      if (!comma_) comma_ = cell;
      text[comma] = '.';
    }
    return parse_number(text);
  }

  const Path& file_;
  bool comma_is_decimal_;
  /// The first number with each mark.
  std::optional<Cell> point_;
  std::optional<Cell> comma_;
};

Material read_material(const Path& file, std::string_view text, std::size_t line,
                       NumberReader& numbers, MaterialLabels& materials) {
  const bool is_number = !text.empty() && text.front() >= '0' && text.front() <= '9' &&
                         text.find_first_not_of("0123456789.,eE+-") == std::string_view::npos;
  const MaterialLabels::Result result =
      is_number ? materials.of_number(numbers.read(text, "material", line))
                : materials.of_name(text);
  if (const auto* const why = std::get_if<std::string>(&result)) {
    fail_at(file, line, "material is ", text.empty() ? "empty" : quoted_text(text), ", but ", *why);
  }
  return std::get<Material>(result);
}

/// Not by way of a float, which has too few digits. Spreadsheets may write 4 as 4.0 or 4,0.
Layers read_layers(const Path& file, std::string_view text, std::string_view column,
                   std::size_t line) {
  const std::string_view digits = text.substr(0, text.find_first_of(".,"));
  const std::string_view rest = text.substr(digits.size());
  const bool is_whole =
      rest.find_first_not_of('0', 1) == std::string_view::npos && rest.size() != 4;
  Layers layers = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), layers);
  if (is_whole && error == std::errc() && stop == digits.data() + digits.size()) return layers;

  // As `numpy.savetxt` writes it.
  double number = -1;
  const bool is_number = text.find_first_of("eE") != std::string_view::npos &&
                         floats::from_chars(text.data(), text.data() + text.size(), number).ptr ==
                             text.data() + text.size();
  if (const auto bits = as_layers(is_number ? number : -1)) return *bits;
  fail_at(file, line, column, " is ", text.empty() ? "empty" : quoted_text(text), ", but must be ",
          layers_rule);
}

bool read_flag(const Path& file, std::string_view text, std::string_view column, std::size_t line,
               NumberReader& numbers) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "false") return word == "true";
  const float number =
      text.starts_with('0') || text.starts_with('1') ? numbers.read(text, column, line) : -1;
  if (number == 0 || number == 1) return number == 1;
  fail_at(file, line, column, " is ", text.empty() ? "empty" : quoted_text(text),
          ", but must be 0, 1, true or false");
}

/// A row of data may start with # too: a colour, a label, or a spreadsheet's mark for a cell that
/// it cannot show. Only a number with one # before it is surely a row that was commented out.
void check_comment(const Path& file, const Records& row,
                   std::span<const TableColumn* const> columns, char delimiter) {
  const std::string_view text = row.comment();
  if (text.starts_with("# ")) return;
  const std::string marked = join("?", text.substr(1));
  Records inner(marked, delimiter, row.line());
  inner.next();
  const std::vector<std::string_view>& fields = inner.fields();
  const auto is_number = [](std::string_view field) {
    return field.find_first_of("0123456789") != std::string_view::npos &&
           field.find_first_not_of("0123456789.,eE+-") == std::string_view::npos;
  };
  for (std::size_t at = 1; at < columns.size(); ++at) {
    if (columns[at] == nullptr || !columns[at]->is_required) continue;
    if (at >= fields.size() || !is_number(fields[at])) return;
  }
  if (columns[0] != nullptr && is_number(fields[0].substr(1))) return;
  fail_at(
      file, row.line(), quoted_text(text),
      " may be a comment or a row: put a space after the # of a comment, or quotes around a value");
}

/// No field from `known` on is read.
Particle read_row(const Path& file, const Records& row, std::span<const TableColumn* const> columns,
                  std::size_t known, char delimiter, NumberReader& numbers,
                  MaterialLabels& materials) {
  const std::vector<std::string_view>& fields = row.fields();
  if (row.has_stray_quote()) {
    fail_at(file, row.line(), "a quote must enclose a whole field, and be closed");
  }
  // With spaces between them, nothing shows which field of a short row is the missing one.
  if (fields.size() > columns.size() || (delimiter == ' ' && fields.size() < columns.size())) {
    fail_at(file, row.line(), "this row has ", fields.size(), " fields, but the header has ",
            columns.size());
  }

  Particle particle{.mass = NAN};
  for (std::size_t at = 0; at < known; ++at) {
    if (columns[at] == nullptr) continue;
    const std::string_view text = at < fields.size() ? fields[at] : std::string_view();
    const auto& [name, short_name, is_required, field] = *columns[at];
    if (const auto* const number = std::get_if<TableColumn::Number>(&field)) {
      (*number)(particle) = numbers.read(text, name, row.line());
    } else if (const auto* const bits = std::get_if<TableColumn::Bits>(&field)) {
      particle.** bits = read_layers(file, text, name, row.line());
    } else if (const auto* const flag = std::get_if<TableColumn::Flag>(&field)) {
      particle.** flag = read_flag(file, text, name, row.line(), numbers);
    } else {
      particle.material = read_material(file, text, row.line(), numbers, materials);
    }
  }
  if (std::isnan(particle.mass)) particle.mass = Particle{.radius = particle.radius}.mass;
  return particle;
}

}  // namespace

Table read_table(const Path& file, const WorldOptions& options, MaterialLabels& materials,
                 std::vector<std::string_view>* column_names) {
  InputFile input(file);
  const std::string text = read_text(input, longest_table_line);
  const Header header = find_header(file, text);
  const auto lines = static_cast<std::size_t>(std::ranges::count(header.body, '\n'));
  if (lines > max_particles) {
    fail_at(file, header.line + max_particles + 1, "this table is too long: the limit is ",
            max_particles, " lines after the header");
  }

  Table table;
  const auto columns = match_columns(file, header, table.warnings);
  for (const TableColumn* const column : columns) {
    if (column != nullptr && column_names != nullptr) column_names->push_back(column->name);
  }
  table.particles.reserve(std::min(lines + 1, header.body.size() / (2 * columns.size())));
  NumberReader numbers(file, header.delimiter);
  std::size_t known = columns.size();
  while (columns[known - 1] == nullptr) --known;
  bool has_no_layer = false;
  for (Records row(header.body, header.delimiter, header.line + 1); row.next();) {
    if (!row.comment().empty()) {
      check_comment(file, row, std::span(columns).first(known), header.delimiter);
      continue;
    }
    const Particle particle =
        read_row(file, row, columns, known, header.delimiter, numbers, materials);
    if (const auto fault = find_fault(particle, options)) fail_at(file, row.line(), fault->message);
    if (particle.layer == 0 && !std::exchange(has_no_layer, true)) {
      table.warnings.push_back(join(file.string(), ":", row.line(),
                                    ": layer is 0, so this disk meets nothing but the walls: "
                                    "layers are bits, 1, 2, 4 and so on"));
    }
    table.particles.push_back(particle);
  }
  numbers.finish();
  table.material_names = materials.names();
  return table;
}

}  // namespace detail

Table read_table(const std::filesystem::path& file, const WorldOptions& options) {
  if (const auto fault = detail::find_fault(options)) detail::fail(fault->message);
  detail::MaterialLabels materials(options.material_names);
  return detail::read_table(file, options, materials);
}

}  // namespace carom
