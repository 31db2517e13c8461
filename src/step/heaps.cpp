#include "step/heaps.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace carom::detail {
namespace {

/// So many disks on a spot start a heap. They cover it 6 to 25 times, which no load comes near.
constexpr std::uint32_t fewest_to_start = 32;
/// They stay in it until fewer than this many are left.
constexpr std::uint32_t fewest_in_heap = 12;

}  // namespace

bool Heaps::mark(const Grid& grid, const Kinds& kinds, const MemoryIndex& last, Columns& disks) {
  // Only a crowded cell can hold a heap, and a few of the keys show those.
  constexpr std::uint32_t stride = fewest_in_heap / 2;
  const Key* const keys = grid.keys();
  spots_.clear();
  for (std::uint32_t row = 0; row + stride < disks.size(); row += stride) {
    if (keys[row] != keys[row + stride]) continue;
    const Range cell{grid.starts()[keys[row]], grid.starts()[keys[row] + 1]};
    if (cell.size() < fewest_in_heap) continue;
    for (row = cell.begin; row < cell.end; ++row) {
      const Kind& kind = kinds[disks.tag_of(row)];
      if (!pushing(kind, kind)) continue;
      int size = 0;
      std::frexp(2 * disks.radius[row], &size);
      const auto cell_of = [&](double place) { return cell_at(std::ldexp(place, -size)); };
      spots_.push_back({size, cell_of(disks.x[row]), cell_of(disks.y[row]), row});
    }
    row -= stride;
  }

  const auto key = [](const Spot& spot) { return std::tuple(spot.size, spot.x, spot.y); };
  std::ranges::sort(spots_, {}, key);
  had_tags_ = disks.has.tag;
  bool has_any = false;
  for (const Spot* first = spots_.begin(); first != spots_.end();) {
    const Spot* const end = std::find_if(first, std::as_const(spots_).end(), [&](const Spot& spot) {
      return key(spot) != key(*first);
    });
    for (const Spot& spot : std::span(first, end - first >= fewest_in_heap ? end : first)) {
      if (end - first < fewest_to_start && last.disk(disks.index[spot.row]).in_heap == 0) continue;
      disks.provide({.tag = true});
      disks.tag[spot.row] |= heaped;
      has_any = true;
    }
    first = end;
  }
  return has_any;
}

void Heaps::unmark(Columns& disks) const {
  for (std::uint32_t& tag : disks.tag) tag &= ~heaped;
  if (had_tags_) return;
  disks.has.tag = false;
  disks.tag.clear();
  disks.layer.clear();
}

}  // namespace carom::detail
