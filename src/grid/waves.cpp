#include "grid/waves.hpp"

#include <bit>

namespace carom::detail {
namespace {

/// A pair takes about as long to resolve as this many rows take to sort or search.
constexpr std::size_t rows_per_pair = 2;

}  // namespace

void Waves::plan(const Executor& executor, const Strips& strips) {
  const int shift = std::countr_zero(strips.tile_rows());
  footprints_.resize(strips.size());
  executor.for_each(strips.size(), [&](std::size_t number) {
    const Strip& strip = strips[number];
    const std::uint32_t own = strip.rows.begin >> shift;
    Tiles tiles;
    tiles.set(own).set((strip.rows.end - 1) >> shift);
    // Most strips reach only into the next tile, which this loop shows at SIMD speed.
    std::uint32_t distances = 0;
    for (const Pair pair : strip.pairs) distances |= (pair.b >> shift) - own;
    if (distances == 1) tiles.set(own + 1);
    if (distances > 1) {
      for (const Pair pair : strip.pairs) tiles[pair.b >> shift] = true;
    }
    footprints_[number] = tiles;
  });

  waiting_.clear();
  order_.clear();
  waves_.clear();
  waiting_.reserve(strips.size());
  order_.reserve(strips.size());
  waves_.reserve(strips.size());
  for (std::uint32_t number = 0; number < strips.size(); ++number) {
    if (!strips[number].pairs.empty()) waiting_.push_back(number);
  }

  while (!waiting_.empty()) {
    Wave wave{{static_cast<std::uint32_t>(order_.size()), 0}, 0};
    Tiles taken;
    std::size_t left = 0;
    for (const std::uint32_t number : waiting_) {
      if ((taken & footprints_[number]).any()) {
        waiting_[left++] = number;
        continue;
      }
      taken |= footprints_[number];
      order_.push_back(number);
      wave.pairs += strips[number].pairs.size();
    }
    waiting_.resize(left);
    wave.strips.end = static_cast<std::uint32_t>(order_.size());
    waves_.push_back(wave);
  }
}

void Waves::run(const Executor& executor, const Strips& strips,
                FunctionRef<void(std::size_t strip, Range upcoming)> task) const {
  for (const Wave& wave : waves_) {
    const Executor sized = executor.sized_for(wave.pairs * rows_per_pair);
    sized.for_each(wave.strips.size(), [&](std::size_t number) {
      const std::size_t at = wave.strips.begin + number;
      Range upcoming = at + 1 < wave.strips.end ? strips[order_[at + 1]].rows : Range{};
      upcoming.end += upcoming.size() / 4;  // Its pairs reach a line of cells beyond it.
      task(order_[at], upcoming);
    });
  }
}

}  // namespace carom::detail
