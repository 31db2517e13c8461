#pragma once

#include <algorithm>

#include "grid/grid.hpp"
#include "grid/strips.hpp"
#include "platform/buffer.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Consecutive strips of a grid's first group: few enough rows to stay in the cache, and enough
/// lines of cells for most hits to lie within it.
struct Territory {
  Range strips;
  Range rows;

  [[nodiscard]] bool has(Pair pair) const {
    return std::max(pair.a - rows.begin, pair.b - rows.begin) < rows.size();
  }
};

/// Cuts the first group into an even number of territories, or into none if it is too small for
/// that to pay. Lookups from two of the even ones never meet, nor do those from two odd ones.
void cut_territories(const Grid& grid, const Strips& strips, Buffer<Territory>& territories);

}  // namespace carom::detail
