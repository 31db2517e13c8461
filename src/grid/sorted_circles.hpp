#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "grid/circles.hpp"
#include "grid/grid.hpp"

namespace carom::detail {

/// A copy of some circles, in the order of a grid of their own.
class SortedCircles {
 public:
  /// `given` need no padding. Centres are wrapped into the period. If a circle is not finite, or
  /// its radius is too small or over `largest`, this returns the first such and sorts nothing.
  [[nodiscard]] std::optional<std::uint32_t> sort(const Executor& executor, const Circles& given,
                                                  std::uint32_t count, Vec2 period,
                                                  float largest = std::numeric_limits<float>::max(),
                                                  const LayerClasses& classes = {});

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Circles circles() const { return circles_.view(); }
  /// For each sorted row, the row of `given` that it copies.
  [[nodiscard]] const std::uint32_t* origins() const { return origins_.data(); }

 private:
  Grid grid_;
  /// In the given order. That may be random, and then a circle costs one cache miss, not three.
  Buffer<Ball> packed_;
  CircleColumns circles_;
  Buffer<std::uint32_t> origins_;
};

}  // namespace carom::detail
