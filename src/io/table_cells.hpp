#pragma once

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

#include "io/material_labels.hpp"
#include "io/table_columns.hpp"

namespace carom::detail {

/// The nearest to a number as C writes one, whatever the locale. What is too large gives infinity.
template <std::floating_point Real>
std::optional<Real> parse_number(std::string_view text);
/// The same for a whole number of 32 bits.
std::optional<std::size_t> parse_count(std::string_view text);

/// Whether it has a digit, and nothing that no number has. It need not be one.
bool looks_like_number(std::string_view text);

/// Reads the cells of one table, which has decimal points or decimal commas, but not both. A bad
/// cell throws an `Error` that names its line and column.
class CellReader {
 public:
  struct Cell {
    std::string_view text;
    std::string_view column;
    std::size_t line;
  };

  CellReader(const std::filesystem::path& file, char delimiter, MaterialLabels& materials)
      : file_(file), materials_(materials), comma_is_decimal_(delimiter == ';') {}

  /// Sets the particle's field of that column. The text must stay until `finish`.
  void read(std::string_view text, const TableColumn& column, std::size_t line, Particle& particle);
  float number(const Cell& cell);
  /// Call after the last cell.
  void finish() const;

 private:
  [[noreturn]] void refuse(const Cell& cell, std::string_view why) const;
  std::optional<float> respelled_number(const Cell& cell);
  Material material(const Cell& cell);
  [[nodiscard]] Layers layers(const Cell& cell) const;
  bool flag(const Cell& cell);

  const std::filesystem::path& file_;
  MaterialLabels& materials_;
  bool comma_is_decimal_;
  /// The first number with each mark.
  std::optional<Cell> point_;
  std::optional<Cell> comma_;
};

}  // namespace carom::detail
