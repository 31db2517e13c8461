#include <algorithm>

#include <carom/io.hpp>

#include "io/output_file.hpp"
#include "io/table_columns.hpp"
#include "platform/fail.hpp"

namespace carom {

void write_table(const std::filesystem::path& file, const World& world) {
  const std::span<const std::uint32_t> stored = world.particles().index;
  std::vector<std::uint32_t> indices(stored.begin(), stored.end());
  std::sort(indices.begin(), indices.end());

  std::vector<detail::TableColumn> columns;
  for (const detail::TableColumn& column : detail::table_columns) {
    if (column.name == "spin" && world.particles().spin.empty()) continue;
    if (column.name == "material" && world.particles().material.empty()) continue;
    columns.push_back(column);
  }
  // A table has names or numbers, and not both.
  const std::vector<std::string>& names = world.options().material_names;
  const auto is_named = [&](Material one) { return one < names.size() && !names[one].empty(); };
  const bool by_name = std::ranges::all_of(world.particles().material,
                                           [&](Material one) { return one == 0 || is_named(one); });
  const auto label = [&](Material one) {
    return by_name && is_named(one) ? names[one] : detail::join(one);
  };

  detail::OutputFile output(file);
  std::string line = "index";
  for (const detail::TableColumn& column : columns) line += detail::join(",", column.name);
  output.write(line += '\n');

  for (const std::uint32_t index : indices) {
    Particle particle = world.get(world.id(index));
    line.clear();
    detail::append(line, index);
    for (const detail::TableColumn& column : columns) {
      if (column.field == nullptr) {
        detail::append(line += ',', label(particle.material));
      } else {
        detail::append(line += ',', column.field(particle));
      }
    }
    output.write(line += '\n');
  }
  output.commit();
}

}  // namespace carom
