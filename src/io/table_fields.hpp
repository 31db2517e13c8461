#pragma once

// Which field of a row gives which column.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/table_columns.hpp"
#include "io/table_header.hpp"

namespace carom::detail {

/// What a scene gives beside a table, for all of its rows.
struct GivenColumns {
  /// A radius of 0 and a mass of NaN stand for none.
  Particle disk{.mass = NAN};
  /// Another program's types are then left unread.
  bool has_material = false;
};

/// What a field's number is, where it is not its column's own.
enum class Unit : std::uint8_t { same, diameter, momentum, share_of_box };

struct TableField {
  /// Null if it is left unread.
  const TableColumn* column = nullptr;
  Unit unit = Unit::same;
};

struct TableFields {
  /// One for each of the header's names.
  std::vector<TableField> all;
  /// The one that holds a third coordinate.
  std::optional<std::size_t> z;

  [[nodiscard]] bool has(std::string_view column) const;
};

/// Throws `Error` if a column comes twice, or one that is needed is missing.
TableFields match_fields(const std::filesystem::path& file, const TableHeader& header,
                         const GivenColumns& given, std::vector<std::string>& warnings);

}  // namespace carom::detail
