#include <algorithm>

#include <carom/io.hpp>

#include "io/output_file.hpp"
#include "io/table_columns.hpp"
#include "io/writers.hpp"
#include "platform/join.hpp"

namespace carom {
namespace {

using detail::TableColumn;

/// The value of a column of layers or flags.
std::optional<Layers> bits_of(const TableColumn& column, const Particle& particle) {
  if (const auto* const bits = std::get_if<TableColumn::Bits>(&column.field))
    return particle.**bits;
  if (const auto* const flag = std::get_if<TableColumn::Flag>(&column.field))
    return particle.**flag ? 1 : 0;
  return std::nullopt;
}

bool is_needed(const TableColumn& column, const World& world) {
  const ConstParticleSpans all = world.particles();
  if (column.name == "spin") return !all.spin.empty();
  if (column.name == "material") return !all.material.empty();
  const std::optional<Layers> usual = bits_of(column, {});
  return !usual || std::ranges::any_of(all.index, [&](std::uint32_t index) {
    return bits_of(column, world.get(world.id(index))) != usual;
  });
}

}  // namespace

void detail::print_table(const World& world, TextSink sink) {
  const std::span<const std::uint32_t> stored = world.particles().index;
  std::vector<std::uint32_t> indices(stored.begin(), stored.end());
  std::sort(indices.begin(), indices.end());

  std::vector<TableColumn> columns;
  for (const TableColumn& column : detail::table_columns) {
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
    Particle particle = world.get(world.id(index));
    line.clear();
    detail::append(line, index);
    for (const TableColumn& column : columns) {
      line += ',';
      if (const auto* const number = std::get_if<TableColumn::Number>(&column.field)) {
        detail::append(line, (*number)(particle));
      } else if (const auto bits = bits_of(column, particle)) {
        detail::append(line, *bits);
      } else {
        line += label(particle.material);
      }
    }
    sink(line += '\n');
  }
}

void write_table(const std::filesystem::path& file, const World& world) {
  detail::replace_file(file, [&](detail::TextSink sink) { detail::print_table(world, sink); });
}

}  // namespace carom
