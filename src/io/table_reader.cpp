#include "io/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/extended_xyz.hpp"
#include "io/lammps_dump.hpp"
#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/text.hpp"
#include "world/checks.hpp"

namespace carom {
namespace detail {
namespace {

/// Some thousands of columns.
constexpr std::size_t longest_table_line = std::size_t{1} << 16U;

TableHeader header_of_table(const std::filesystem::path& file, std::string_view text) {
  if (auto header = find_dump_header(file, text)) return *std::move(header);
  if (auto header = find_xyz_header(file, text)) return *std::move(header);
  return find_header(file, text);
}

/// A row of data may start with # too: a colour, a label, or a spreadsheet's mark for a cell that
/// it cannot show. Only a number with one # before it is surely a row that was commented out.
bool could_be_row(std::span<const std::string_view> cells, std::span<const TableField> fields) {
  if (cells.empty()) return false;
  for (std::size_t at = 1; at < fields.size(); ++at) {
    if (fields[at].column == nullptr || !fields[at].column->is_required()) continue;
    if (at >= cells.size() || !looks_like_number(cells[at])) return false;
  }
  return fields[0].column == nullptr || !looks_like_number(cells[0].substr(1));
}

/// Turns the rows of one table into disks.
class RowReader {
 public:
  RowReader(const std::filesystem::path& file, const TableHeader& header, const TableFields& fields,
            const GivenColumns& given, MaterialLabels& materials)
      : file_(file),
        header_(header),
        fields_(fields),
        given_(given),
        cells_(file, header.delimiter, materials) {
    for (std::size_t at = 0; at < fields.all.size(); ++at) {
      if (fields.all[at].column != nullptr) read_.push_back(at);
    }
  }

  Particle read(const Records& row) {
    check_shape(row);
    Particle particle = given_.disk;
    for (const std::size_t at : read_) {
      const TableColumn& column = *fields_.all[at].column;
      cells_.read(text_for(column, cell(row, at)), column, row.line(), particle);
    }
    for (const std::size_t at : read_) {
      if (fields_.all[at].unit != Unit::same) convert(fields_.all[at], particle);
    }
    if (std::isnan(particle.mass)) particle.mass = Particle{.radius = particle.radius}.mass;
    if (fields_.z) check_flat(cell(row, *fields_.z), row.line(), particle.radius);
    return particle;
  }

  void finish() const { cells_.finish(); }

 private:
  static std::string_view cell(const Records& row, std::size_t at) {
    return at < row.fields().size() ? row.fields()[at] : std::string_view();
  }

  void check_shape(const Records& row) const {
    if (row.has_stray_quote()) {
      fail_at(file_, row.line(), "a quote must enclose a whole field, and be closed");
    }
    // With spaces between them, nothing shows which field of a short row is the missing one.
    const std::size_t count = row.fields().size();
    const std::size_t wanted = fields_.all.size();
    if (count > wanted || (header_.delimiter == ' ' && count < wanted)) {
      fail_at(file_, row.line(), "this row has ", count, " fields, but the header has ", wanted);
    }
  }

  [[nodiscard]] std::string_view text_for(const TableColumn& column, std::string_view text) const {
    if (!header_.frame || !column.is_material()) return text;
    const auto other = header_.frame->materials.find(text);
    return other == header_.frame->materials.end() ? text : other->second;
  }

  /// `match_fields` has seen to it that there is a mass, or a box, if it takes one.
  void convert(const TableField& field, Particle& particle) const {
    float& value = *std::get<float*>(field.column->value_in(particle));
    if (field.unit == Unit::diameter) {
      value /= 2;
    } else if (field.unit == Unit::momentum) {
      value /= particle.mass;
    } else if (header_.frame && header_.frame->box) {
      const auto [low, high] = (*header_.frame->box)[field.column->name == "x" ? 0 : 1];
      value = static_cast<float>(low + double{value} * (high - low));
    }
  }

  /// A difference that is lost in the rounding of the radius is only noise.
  void check_flat(std::string_view z, std::size_t line, float radius) {
    if (!first_z_) first_z_ = {z, "z", line};
    if (z == first_z_->text) return;
    const float rise = std::abs(cells_.number({z, "z", line}) - cells_.number(*first_z_));
    if (radius + rise == radius) return;
    fail_at(file_, line, "z is ", quoted_text(z), ", but line ", first_z_->line, " has ",
            quoted_text(first_z_->text), ": the disks must lie in one plane");
  }

  const std::filesystem::path& file_;
  const TableHeader& header_;
  const TableFields& fields_;
  const GivenColumns& given_;
  CellReader cells_;
  /// The fields that have a column.
  std::vector<std::size_t> read_;
  std::optional<CellReader::Cell> first_z_;
};

}  // namespace

TableAndColumns read_table(const std::filesystem::path& file, const WorldOptions& options,
                           MaterialLabels& materials, const GivenColumns& given) {
  InputFile input(file);
  const std::string text = read_text(input, longest_table_line);
  const TableHeader header = header_of_table(file, text);
  const auto lines = static_cast<std::size_t>(std::ranges::count(header.body, '\n'));
  if (lines > max_particles) {
    fail_at(file, header.line + max_particles + 1, "this table is too long: the limit is ",
            max_particles, " lines after the header");
  }

  TableAndColumns result;
  Table& table = result.table;
  const TableFields fields = match_fields(file, header, given, table.warnings);
  for (const TableField& field : fields.all) {
    if (field.column != nullptr) result.columns.push_back(field.column->name);
  }
  table.particles.reserve(std::min(lines + 1, header.body.size() / (2 * fields.all.size())));
  RowReader reader(file, header, fields, given, materials);
  bool has_no_layer = false;
  for (Records row(header.body, header.delimiter, header.line + 1); row.next();) {
    if (!row.comment().empty()) {
      if (!could_be_row(row.comment_as_fields(), fields.all)) continue;
      fail_at(file, row.line(), quoted_text(row.comment()),
              " may be a comment or a row: put a space after the # of a comment, or quotes around "
              "a value");
    }
    const Particle particle = reader.read(row);
    if (const auto fault = find_fault(particle, options)) fail_at(file, row.line(), fault->message);
    if (particle.layer == 0 && !std::exchange(has_no_layer, true)) {
      table.warnings.push_back(message_at(file, row.line(),
                                          "layer is 0, so this disk meets nothing but the walls: "
                                          "layers are bits, 1, 2, 4 and so on"));
    }
    table.particles.push_back(particle);
  }
  reader.finish();
  if (header.frame && header.frame->rows != table.particles.size()) {
    fail_at(file, header.line, "the last frame has ", table.particles.size(),
            " rows, but announces ", header.frame->rows, ": the file is cut short, or damaged");
  }
  if (header.frame && !text.ends_with('\n')) {
    table.warnings.push_back(
        message_at(file, line_at(text, text.size()),
                   "this line has no end, so its last value may be cut short"));
  }
  table.material_names = materials.names();
  return result;
}

}  // namespace detail

Table read_table(const std::filesystem::path& file, const WorldOptions& options) {
  refuse_any(detail::find_fault(options));
  detail::MaterialLabels materials(options.material_names);
  return detail::read_table(file, options, materials, {}).table;
}

}  // namespace carom
