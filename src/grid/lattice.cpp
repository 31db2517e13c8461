#include "grid/lattice.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace carom::detail {
namespace {

/// Cells may grow this much to make a thin crowd fit its ring. More would crowd the cells of any
/// dense cluster in it.
constexpr std::array cell_growths{1.0, 1.4, 2.0};

/// A crowd on one spot would fit a ring so small that lookups from anywhere land in its cells.
constexpr double most_in_a_cell = 64;

/// A stride for a ring that the occupied cells do not fit.
struct Winding {
  std::uint32_t stride = 0;
  std::uint32_t distinct_cells = 0;
};

/// Euclid's algorithm lists the shortest steps (lines, columns) that lead back to the same key.
/// A rectangle with fewer cells than any of them spans cannot hold a key twice.
constexpr Winding winding(std::uint64_t size, std::uint64_t stride) {
  std::uint64_t fewest = size;
  std::uint64_t last_columns = size;
  std::uint64_t last_lines = 0;
  for (std::uint64_t columns = stride, lines = 1; columns > 0;) {
    fewest = std::min(fewest, columns * lines);
    const std::uint64_t times = last_columns / columns;
    last_columns = std::exchange(columns, last_columns - times * columns);
    last_lines = std::exchange(lines, last_lines + times * lines);
  }
  return {static_cast<std::uint32_t>(stride), static_cast<std::uint32_t>(fewest)};
}

/// By the ring's power of two. A stride near the golden section of the ring spreads a cluster of
/// any shape evenly, as in Fibonacci hashing.
constexpr auto golden_windings = [] {
  std::array<Winding, 31> best{};
  for (auto power = static_cast<std::size_t>(std::countr_zero(fewest_keys)); power < best.size();
       ++power) {
    const std::uint64_t size = std::uint64_t{1} << power;
    const std::uint64_t golden = (size * 381'966'011 / 1'000'000'000) | 1U;
    for (std::uint64_t stride = golden; stride < golden + 128 && 2 * stride + 2 < size;
         stride += 2) {
      const Winding tried = winding(size, stride);
      if (tried.distinct_cells > best[power].distinct_cells) best[power] = tried;
    }
  }
  return best;
}();

}  // namespace

Lattice fit_lattice(const Bounds& bounds, float radius, std::uint32_t count, bool transposed) {
  const double length = transposed ? bounds.height() : bounds.width();
  const double breadth = transposed ? bounds.width() : bounds.height();
  const double tightest = 2 * double{radius} * (1 + double{cell_rounding});
  // Rounding the ring up to a power of two may double it.
  const double budget = std::max(fewest_keys, count * (most_keys_per_circle / 2));

  Lattice lattice{.transposed = transposed};
  for (const double growth : cell_growths) {
    const double side = tightest * growth;
    const double columns = std::floor(length / side) + 3;
    const double lines = std::floor(breadth / side) + 3;
    if (columns * lines > budget) continue;
    if (columns * lines * most_in_a_cell < count) break;

    lattice.per_length = static_cast<float>(1 / side);
    lattice.stride = static_cast<std::uint32_t>(columns);
    lattice.size =
        std::bit_ceil(std::max(fewest_keys, static_cast<std::uint32_t>(columns * lines)));
    lattice.offset = lattice.size - lattice.key(bounds.min_x, bounds.min_y);
    return lattice;
  }

  lattice.per_length = static_cast<float>(1 / tightest);
  lattice.size = std::bit_ceil(std::max(fewest_keys, count + count / 2));
  const Winding golden = golden_windings[static_cast<std::size_t>(std::countr_zero(lattice.size))];
  lattice.stride = golden.stride;
  lattice.distinct_cells = golden.distinct_cells;
  return lattice;
}

}  // namespace carom::detail
