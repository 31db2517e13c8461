#pragma once

#include <functional>
#include <string_view>
#include <variant>
#include <vector>

#include "disks/fields.hpp"

namespace carom::detail {

struct TableColumn {
  using Value = std::variant<float*, std::uint32_t*, bool*>;

  std::string_view name;
  std::function<Value(Particle&)> value_in;
  /// Whether a world has it. Null for a part of a disk's kind.
  std::function<bool(const Columns&)> is_in = {};

  [[nodiscard]] bool is_required() const { return name == "x" || name == "y" || name == "radius"; }
  /// Its cells need not be numbers.
  [[nodiscard]] bool is_material() const { return name == "material"; }
};

/// The columns of a table of particles, in the order in which they are written.
inline const std::vector<TableColumn>& table_columns() {
  static const auto all = [] {
    std::vector<TableColumn> columns;
    for_each_disk_column([&](const auto& column, auto value_of) {
      columns.push_back(
          {column.name, [=](Particle& disk) { return &value_of(disk); },
           [column](const Columns& disks) { return column.is_worth_keeping(disks); }});
    });
    for_each_kind_field([&](const auto& field) {
      columns.push_back(
          {field.name, [member = field.member](Particle& disk) { return &(disk.*member); }});
    });
    return columns;
  }();
  return all;
}

}  // namespace carom::detail
