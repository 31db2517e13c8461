#include "io/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dynamics/checks.hpp"
#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/table_header.hpp"
#include "io/text.hpp"

namespace carom {
namespace detail {
namespace {

/// Some thousands of columns.
constexpr std::size_t longest_table_line = std::size_t{1} << 16U;

/// A row of data may start with # too: a colour, a label, or a spreadsheet's mark for a cell that
/// it cannot show. Only a number with one # before it is surely a row that was commented out.
bool could_be_row(std::span<const std::string_view> fields,
                  std::span<const TableColumn* const> columns) {
  if (fields.empty()) return false;
  for (std::size_t at = 1; at < columns.size(); ++at) {
    if (columns[at] == nullptr || !columns[at]->is_required) continue;
    if (at >= fields.size() || !looks_like_number(fields[at])) return false;
  }
  return columns[0] == nullptr || !looks_like_number(fields[0].substr(1));
}

/// No field from `known` on is read.
Particle read_row(const std::filesystem::path& file, const Records& row,
                  std::span<const TableColumn* const> columns, std::size_t known, char delimiter,
                  CellReader& cells) {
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
    cells.read(text, *columns[at], row.line(), particle);
  }
  if (std::isnan(particle.mass)) particle.mass = Particle{.radius = particle.radius}.mass;
  return particle;
}

}  // namespace

Table read_table(const std::filesystem::path& file, const WorldOptions& options,
                 MaterialLabels& materials, std::vector<std::string_view>* column_names) {
  InputFile input(file);
  const std::string text = read_text(input, longest_table_line);
  const TableHeader header = find_header(file, text);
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
  CellReader cells(file, header.delimiter, materials);
  std::size_t known = columns.size();
  while (columns[known - 1] == nullptr) --known;
  bool has_no_layer = false;
  for (Records row(header.body, header.delimiter, header.line + 1); row.next();) {
    if (!row.comment().empty()) {
      if (!could_be_row(row.comment_as_fields(), std::span(columns).first(known))) continue;
      fail_at(file, row.line(), quoted_text(row.comment()),
              " may be a comment or a row: put a space after the # of a comment, or quotes around "
              "a value");
    }
    const Particle particle = read_row(file, row, columns, known, header.delimiter, cells);
    if (const auto fault = find_fault(particle, options)) fail_at(file, row.line(), fault->message);
    if (particle.layer == 0 && !std::exchange(has_no_layer, true)) {
      table.warnings.push_back(message_at(file, row.line(),
                                          "layer is 0, so this disk meets nothing but the walls: "
                                          "layers are bits, 1, 2, 4 and so on"));
    }
    table.particles.push_back(particle);
  }
  cells.finish();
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
