#pragma once

// A period is the length after which an axis repeats, or 0 on an axis that does not.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <carom/vec2.hpp>

#include "grid/circles.hpp"

namespace carom::detail {

/// Just under a quarter of the shorter period: two such circles touch in one image at most.
inline float largest_radius_in(Vec2 period) {
  float largest = largest_radius;
  for (const float length : {period.x, period.y}) {
    if (length > 0) largest = std::min(largest, length * (0.25F - 0x1p-20F));
  }
  return largest;
}

/// From 0 up to, but not including, the period. What is not finite stays so.
inline float wrapped(float coordinate, float period) {
  if (period == 0 || (coordinate >= 0 && coordinate < period)) return coordinate;
  const float remainder = std::fmod(coordinate, period);  // Exact, on every platform.
  const float inside = remainder < 0 ? remainder + period : remainder;
  return inside == period ? 0 : inside;
}

inline Ball wrapped(Ball ball, Vec2 period) {
  return {wrapped(ball.x, period.x), wrapped(ball.y, period.y), ball.radius};
}

inline void wrap(CircleBlock& block, std::uint32_t count, Vec2 period) {
  if (period == Vec2{}) return;
  for (std::uint32_t at = 0; at < count; ++at) {
    block.x[at] = wrapped(block.x[at], period.x);
    block.y[at] = wrapped(block.y[at], period.y);
  }
}

/// The shortest offset between the images of two points of the box.
inline Vec2 nearest_image(Vec2 offset, Vec2 period) {
  const auto nearest = [](float along, float length) {
    return 2 * std::abs(along) > length ? along - std::copysign(length, along) : along;
  };
  return {nearest(offset.x, period.x), nearest(offset.y, period.y)};
}

/// Calls `visit` with the circle, and with each image of it that comes within `margin` of the box.
template <class Visit>
void for_each_image(Vec2 period, Ball ball, float margin, const Visit& visit) {
  const float reach = ball.radius + margin;
  const auto lowest = [&](float at, float length) {
    return length > 0 && at + reach >= length ? -1 : 0;
  };
  const auto highest = [&](float at, float length) {
    return length > 0 && at - reach <= 0 ? 1 : 0;
  };
  if (period == Vec2{}) {
    visit(ball);
    return;
  }
  for (int x = lowest(ball.x, period.x); x <= highest(ball.x, period.x); ++x) {
    for (int y = lowest(ball.y, period.y); y <= highest(ball.y, period.y); ++y) {
      visit(Ball{ball.x + static_cast<float>(x) * period.x,
                 ball.y + static_cast<float>(y) * period.y, ball.radius});
    }
  }
}

}  // namespace carom::detail
