#include <algorithm>

#include <carom/io.hpp>

#include "io/digits.hpp"
#include "io/output_file.hpp"
#include "io/table_columns.hpp"
#include "io/writers.hpp"
#include "platform/join.hpp"
#include "world/inspector.hpp"

namespace carom {
namespace {

using detail::TableColumn;

/// A flag is 0 or 1.
void append_cell(std::string& line, const TableColumn& column, Particle disk) {
  std::visit([&](const auto* value) { detail::append_digits(line, +*value); },
             column.value_in(disk));
}

bool is_needed(const TableColumn& column, const World& world) {
  if (column.is_in) return column.is_in(detail::Inspector::disks(world));
  const auto value_of = [&](Particle disk) {
    return std::visit([](const auto* value) { return static_cast<double>(*value); },
                      column.value_in(disk));
  };
  return std::ranges::any_of(world.particles().index, [&](std::uint32_t index) {
    return value_of(world.get(world.id(index))) != value_of({});
  });
}

}  // namespace

void detail::print_table(const World& world, TextSink sink) {
  const std::span<const std::uint32_t> stored = world.particles().index;
  std::vector<std::uint32_t> indices(stored.begin(), stored.end());
  std::sort(indices.begin(), indices.end());

  std::vector<TableColumn> columns;
  for (const TableColumn& column : detail::table_columns()) {
    if (is_needed(column, world)) columns.push_back(column);
  }
  // A table has names or numbers, and not both.
  const std::vector<std::string>& names = world.options().material_names;
  const auto is_named = [&](Material one) { return one < names.size() && !names[one].empty(); };
  const bool by_name = std::ranges::all_of(world.particles().material,
                                           [&](Material one) { return one == 0 || is_named(one); });
  const auto label = [&](Material one) {
    return by_name && is_named(one) ? names[one] : detail::join(one);
  };

  std::string line = "index";
  for (const TableColumn& column : columns) line += detail::join(",", column.name);
  sink(line += '\n');

  for (const std::uint32_t index : indices) {
    const Particle particle = world.get(world.id(index));
    line.clear();
    detail::append_digits(line, index);
    for (const TableColumn& column : columns) {
      line += ',';
      if (column.is_material()) {
        line += label(particle.material);
      } else {
        append_cell(line, column, particle);
      }
    }
    sink(line += '\n');
  }
}

void write_table(const std::filesystem::path& file, const World& world) {
  detail::replace_file(file, [&](detail::TextSink sink) { detail::print_table(world, sink); });
}

}  // namespace carom
