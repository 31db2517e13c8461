#include "grid/strips.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {
namespace {

/// A row of another group is looked up, not swept, and costs several times as much.
constexpr std::uint32_t uncommon_strips_per_tile = 4;

/// Strips kept ready for groups that come and go, such as that of the few fastest disks.
constexpr std::size_t spare_strips = 8;

}  // namespace

void Strips::cut(const Grid& grid, std::uint32_t fewest_tile_rows) {
  tile_rows_ = std::bit_ceil(std::max(fewest_tile_rows, grid.size() / most_tiles + 1));
  count_ = 0;
  for (std::uint32_t group = 0; group < grid.groups().size(); ++group) {
    const Range rows = grid.groups()[group].rows;
    const std::uint32_t length = group == 0 ? tile_rows_ : tile_rows_ / uncommon_strips_per_tile;
    const std::size_t needed = count_ + rows.pieces(length);
    if (strips_.size() < needed) {
      strips_.resize(needed + spare_strips);
      for (Strip& strip : strips_) strip.pairs.reserve(tile_rows_);
    }
    for (std::uint32_t number = 0; number < rows.pieces(length); ++number) {
      Strip& strip = strips_[count_++];
      strip.rows = rows.piece(number, length);
      strip.group = group;
      strip.pairs.clear();
    }
  }
}

std::uint64_t Strips::pair_count() const {
  std::uint64_t total = 0;
  for (const Strip& strip : all()) total += strip.pairs.size();
  return total;
}

}  // namespace carom::detail
