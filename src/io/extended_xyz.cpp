// A frame has a line with its number of rows, a line of key=value pairs, and the rows. The key
// Properties lists their fields, as name:type:width.

#include "io/extended_xyz.hpp"

#include <algorithm>
#include <span>

#include "io/file_names.hpp"
#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// Those of a frame that lists none.
constexpr std::string_view default_properties = "species:S:1:pos:R:3";

struct VectorProperty {
  std::string_view name;
  std::array<std::string_view, 3> fields;
};

constexpr std::array<VectorProperty, 8> vector_properties{{
    {"pos", {"x", "y", "z"}},
    {"positions", {"x", "y", "z"}},
    {"velo", {"vx", "vy", "vz"}},
    {"vel", {"vx", "vy", "vz"}},
    {"velocity", {"vx", "vy", "vz"}},
    {"velocities", {"vx", "vy", "vz"}},
    {"momenta", {"px", "py", "pz"}},
    {"omega", {"omegax", "omegay", "omegaz"}},
}};

/// Counts the lines that it hands out.
struct Lines {
  std::string_view rest;
  std::size_t number = 0;

  std::string_view take() {
    ++number;
    return take_line(rest);
  }
  /// Passes over blank lines and comments. Empty at the end.
  std::string_view take_filled() {
    while (!rest.empty()) {
      const std::string_view line = take();
      const std::size_t first = line.find_first_not_of(" \t");
      if (first != std::string_view::npos && line[first] != '#') return line;
    }
    return {};
  }
};

std::optional<std::size_t> count_in(std::string_view line) {
  const std::vector<std::string_view> fields = split_fields(line, ' ');
  return fields.size() == 1 ? parse_count(fields[0]) : std::nullopt;
}

/// `key` is in lower case, and has its "=".
std::optional<std::string_view> value_of(std::string_view pairs, std::string_view key) {
  const std::string lower = lower_case(pairs);
  std::size_t at = lower.find(key);
  while (at != std::string::npos && at > 0 && lower[at - 1] != ' ' && lower[at - 1] != '\t') {
    at = lower.find(key, at + 1);
  }
  if (at == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> words = split_fields(pairs.substr(at + key.size()), ' ');
  return words.empty() ? std::string_view() : words[0];
}

std::vector<std::string> names_of(const std::filesystem::path& file, std::size_t line,
                                  std::string_view properties) {
  // No line has room for more.
  constexpr std::size_t most_fields = 1U << 15U;
  const std::vector<std::string_view> parts = split_fields(properties, ':');
  std::vector<std::string> names;
  for (std::size_t at = 0; at < parts.size(); at += 3) {
    const std::size_t width = at + 2 < parts.size() ? parse_count(parts[at + 2]).value_or(0) : 0;
    if (width == 0 || width > most_fields - names.size()) {
      fail_at(file, line, "Properties is ", quoted_text(properties),
              ", but must be a list of name:type:width");
    }
    const std::string name = lower_case(parts[at]);
    const std::span<const VectorProperty> vectors = vector_properties;
    const auto known = std::ranges::find(vectors, name, &VectorProperty::name);
    if (known != vectors.end() && (width == 2 || width == 3)) {
      for (std::size_t axis = 0; axis < width; ++axis) names.emplace_back(known->fields[axis]);
      continue;
    }
    // Z is the species once more, as a number. No other vector may pass for a column.
    const std::string column = width == 1 ? join(parts[at]) : join(parts[at], ":", width);
    names.push_back(parts[at] == "Z" ? "" : column);
    names.resize(names.size() + width - 1);
  }
  return names;
}

/// Undoes what `Trajectory` does: the species X is no material, and a number may have a name. As a
/// table has names or numbers, they count only if each material in the frame has one.
void name_materials(TableHeader& header, TableHeader::Frame& frame, std::string_view list) {
  frame.materials = {{"X", "0"}};
  if (list.empty()) return;
  auto named = frame.materials;
  for (const std::string_view entry : split_fields(list, ',')) {
    const std::vector<std::string_view> sides = split_fields(entry, ':');
    if (sides.size() == 2 && sides[0] != "0") named.emplace(sides[0], sides[1]);
  }
  const auto at =
      static_cast<std::size_t>(std::ranges::find(header.names, "material") - header.names.begin());
  for (Records row(header.body, ' ', 0); row.next();) {
    if (at >= row.fields().size()) return;
    if (row.fields()[at] != "0" && !named.contains(row.fields()[at])) return;
  }
  frame.materials = named;
}

bool is_xyz(const std::filesystem::path& file, Lines lines) {
  if (!count_in(lines.take_filled())) return false;
  const std::string_view pairs = lines.take();
  const std::string extension = lower_case(name_of(file.extension()));
  return value_of(pairs, "properties=") || value_of(pairs, "lattice=") ||
         ((extension == ".xyz" || extension == ".extxyz") && !is_header(pairs));
}

}  // namespace

std::optional<TableHeader> find_xyz_header(const std::filesystem::path& file,
                                           std::string_view text) {
  Lines lines{text};
  if (!is_xyz(file, lines)) return std::nullopt;

  TableHeader header{.delimiter = ' ', .names = {}, .body = {}};
  TableHeader::Frame frame;
  std::string_view pairs;
  for (std::string_view first; !(first = lines.take_filled()).empty();) {
    const std::optional<std::size_t> rows = count_in(first);
    if (!rows) {
      fail_at(file, lines.number, quoted_text(first), " follows the ", frame.rows,
              " rows of a frame, but the next frame must start with its number of rows");
    }
    frame.rows = *rows;
    pairs = lines.take();
    header.line = lines.number;
    header.body = lines.rest;
    for (std::size_t row = 0; row < *rows && !lines.rest.empty(); ++row) lines.take_filled();
  }
  header.names =
      names_of(file, header.line, value_of(pairs, "properties=").value_or(default_properties));
  name_materials(header, frame, value_of(pairs, "materials=").value_or(""));
  header.frame = std::move(frame);
  return header;
}

}  // namespace carom::detail
