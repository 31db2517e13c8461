#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace carom::detail {

/// The box around some centres.
struct Bounds {
  float min_x = std::numeric_limits<float>::infinity();
  float min_y = std::numeric_limits<float>::infinity();
  float max_x = -std::numeric_limits<float>::infinity();
  float max_y = -std::numeric_limits<float>::infinity();

  void include(const Bounds& other) {
    min_x = std::min(min_x, other.min_x);
    min_y = std::min(min_y, other.min_y);
    max_x = std::max(max_x, other.max_x);
    max_y = std::max(max_y, other.max_y);
  }
  void include(float x, float y) { include({x, y, x, y}); }
  [[nodiscard]] double width() const { return double{max_x} - double{min_x}; }
  [[nodiscard]] double height() const { return double{max_y} - double{min_y}; }
};

/// In cells: more than float32 can be off when it finds the cells of two centres.
inline constexpr float cell_rounding = 1.0F / 64;

/// Rounds a place, in cells, down. Those that are very far out share one.
inline std::int64_t cell_at(double place) {
  constexpr double farthest = 0x1p60;
  const double cells = std::clamp(place, -farthest, farthest);
  const auto whole = static_cast<std::int64_t>(cells);
  return whole - (static_cast<double>(whole) > cells ? 1 : 0);
}

/// Square cells over the whole plane, wound onto a ring of keys like thread onto a spool:
///
///     key = first_key + (line * stride + column + offset) mod size
///
/// A cell's neighbours are thus 1 and about `stride` keys away, wherever it is. If the occupied
/// cells fit the ring, this is an ordinary row-major grid. If they do not, far cells share keys,
/// which costs a few failed distance tests and no memory.
struct Lattice {
  /// Cells in a unit of length. Circles of this lattice that touch lie in neighbouring cells.
  float per_length = 1;
  /// Lines run along x, or along y if this is set.
  bool transposed = false;
  std::uint32_t first_key = 0;
  /// A power of two, and over `2 * stride + 2`, so that a cell's neighbours all differ.
  std::uint32_t size = 0;
  std::uint32_t stride = 0;
  std::uint32_t offset = 0;
  /// No two cells share a key within a rectangle of up to this many.
  std::uint32_t distinct_cells = 0;

  /// The line or column at a coordinate.
  [[nodiscard]] std::int64_t cell(double coordinate) const {
    return cell_at(coordinate * double{per_length});
  }

  /// A cell's place on the ring: its key less `first_key`.
  [[nodiscard]] std::uint32_t slot(std::int64_t line, std::int64_t column) const {
    const auto wound =
        static_cast<std::uint32_t>(line) * stride + static_cast<std::uint32_t>(column);
    return (wound + offset) & (size - 1);
  }

  [[nodiscard]] std::uint32_t key(float x, float y) const {
    return first_key + (transposed ? slot(cell(x), cell(y)) : slot(cell(y), cell(x)));
  }

  /// Calls `visit(begin, end)` for ranges of keys that hold every centre within `reach` of the
  /// point on both axes. No key comes twice.
  template <class Visit>
  void for_each_key_range(double x, double y, double reach, const Visit& visit) const {
    const double along = transposed ? y : x;
    const double across = transposed ? x : y;
    const std::int64_t line = cell(across - reach);
    const std::int64_t column = cell(along - reach);
    const auto count_to = [&](std::int64_t first, double last) {
      return static_cast<std::uint64_t>(std::min<std::int64_t>(cell(last) - first + 1, size));
    };
    std::uint64_t lines = count_to(line, across + reach);
    std::uint64_t columns = count_to(column, along + reach);

    const std::uint64_t span = (lines - 1) * stride + columns;
    if (lines * columns > distinct_cells && (columns > stride || span > size)) {
      lines = 1;  // The lines would run into each other, so take them as one.
      columns = std::min<std::uint64_t>(span, size);
    }
    for (std::uint32_t begin = slot(line, column); lines > 0; --lines) {
      const std::uint32_t end = begin + static_cast<std::uint32_t>(columns);
      visit(first_key + begin, first_key + std::min(end, size));
      if (end > size) visit(first_key, first_key + end - size);
      begin = (begin + stride) & (size - 1);
    }
  }
};

/// The fewest keys of a lattice, and the most for each circle beyond that.
inline constexpr std::uint32_t fewest_keys = 32;
inline constexpr std::uint32_t most_keys_per_circle = 6;

/// A lattice for `count` circles of up to `radius`, expected within `bounds`. It is right for
/// circles anywhere, and fastest for those.
Lattice fit_lattice(const Bounds& bounds, float radius, std::uint32_t count, bool transposed);

}  // namespace carom::detail
