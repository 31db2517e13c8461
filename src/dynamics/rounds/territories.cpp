#include "dynamics/rounds/territories.hpp"

namespace carom::detail {
namespace {

/// A lookup goes up to three lines from a disk's cell, so there must be over six. Thicker ones
/// leave fewer hits waiting at the borders, but make fewer tasks.
constexpr std::uint32_t fewest_lines = 10;

/// A world with fewer fits the cache as it is.
constexpr std::size_t fewest_territories = 8;

}  // namespace

void cut_territories(const Grid& grid, const Strips& strips, Buffer<Territory>& territories) {
  const Group& common = grid.groups()[0];
  const Range all{0, common.rows.pieces(strips.tile_rows())};
  const auto is_thick = [&](const Territory& territory) {
    const Key keys = grid.keys()[territory.rows.end - 1] - grid.keys()[territory.rows.begin];
    return static_cast<std::uint32_t>(keys) / fewest_lines >= common.lattice.stride;
  };
  territories.reserve(Strips::most_tiles);
  // Keys form a ring, on which the last territory lies next to the first: hence an even number.
  for (std::size_t count = all.size() / 2 * std::size_t{2}; count >= fewest_territories;
       count -= 2) {
    territories.clear();
    while (territories.size() < count) {
      const Range own = all.slice(territories.size(), count);
      const Territory next{own, {strips[own.begin].rows.begin, strips[own.end - 1].rows.end}};
      if (!is_thick(next)) break;
      territories.push_back(next);
    }
    if (territories.size() == count) return;
  }
  territories.clear();
}

}  // namespace carom::detail
