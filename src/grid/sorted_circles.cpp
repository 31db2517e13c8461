#include "grid/sorted_circles.hpp"

#include <algorithm>

#include "grid/period.hpp"

namespace carom::detail {

std::optional<std::uint32_t> SortedCircles::sort(const Executor& executor, const Circles& given,
                                                 std::uint32_t count, Vec2 period, float largest,
                                                 const LayerClasses& classes) {
  packed_.resize(count);
  const auto source = [&](Range rows, CircleBlock& block) {
    std::copy_n(given.x + rows.begin, rows.size(), block.x);
    std::copy_n(given.y + rows.begin, rows.size(), block.y);
    // The grid takes any finite radius, so turn one that is too large into one that it refuses.
    std::transform(given.radius + rows.begin, given.radius + rows.end, block.radius,
                   [largest](float radius) { return radius <= largest ? radius : 0; });
    wrap(block, rows.size(), period);
    Ball* const packed = &packed_[rows.begin];
    for (std::size_t at = 0; at < rows.size(); ++at)
      packed[at] = {block.x[at], block.y[at], block.radius[at]};
  };
  if (const auto bad_row = grid_.bin(executor, count, source, {}, classes)) return bad_row;

  circles_.resize(count);
  origins_.resize(count);
  grid_.sort(executor, [&](Range rows, const std::uint32_t* origins) {
    std::copy_n(origins, rows.size(), &origins_[rows.begin]);
    const Ball* const packed = packed_.data();
    float* const x = &circles_.x[rows.begin];
    float* const y = &circles_.y[rows.begin];
    float* const radius = &circles_.radius[rows.begin];
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const Ball ball = packed[origins[at]];
      x[at] = ball.x;
      y[at] = ball.y;
      radius[at] = ball.radius;
    }
  });
  return std::nullopt;
}

}  // namespace carom::detail
