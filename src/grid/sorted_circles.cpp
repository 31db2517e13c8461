#include "grid/sorted_circles.hpp"

#include <algorithm>

#include "grid/period.hpp"

namespace carom::detail {

std::optional<std::uint32_t> SortedCircles::sort(const Executor& executor, const Circles& given,
                                                 std::uint32_t count, Vec2 period, float largest,
                                                 const LayerClasses& classes) {
  const auto source = [&](Range rows, CircleBlock& block) {
    std::copy_n(given.x + rows.begin, rows.size(), block.x);
    std::copy_n(given.y + rows.begin, rows.size(), block.y);
    // The grid takes any finite radius, so turn one that is too large into one that it refuses.
    std::transform(given.radius + rows.begin, given.radius + rows.end, block.radius,
                   [largest](float radius) { return radius <= largest ? radius : 0; });
    wrap(block, rows.size(), period);
  };
  if (const auto bad_row = grid_.bin(executor, count, source, {}, classes)) return bad_row;

  circles_.resize(count);
  origins_.resize(count);
  grid_.sort(executor, [&](Range rows, const std::uint32_t* origins) {
    std::copy_n(origins, rows.size(), &origins_[rows.begin]);
    for (std::uint32_t at = 0; at < rows.size(); ++at)
      circles_.set(rows.begin + at, given.at(origins[at]));
    if (period == Vec2{}) return;
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      circles_.set(row, wrapped(circles().at(row), period));
    }
  });
  return std::nullopt;
}

}  // namespace carom::detail
