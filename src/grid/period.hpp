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

/// Calls `visit(n)` for each centre that lies outside its period. Few do, so they are first looked
/// for many at a time, in a loop that the compiler can vectorise.
template <class Visit>
void for_each_outside(const float* centres, std::uint32_t count, float period, const Visit& visit) {
  if (period == 0) return;
  constexpr std::uint32_t stretch = 64;
  const auto is_outside = [&](std::size_t at) {
    return static_cast<unsigned>(centres[at] < 0) | static_cast<unsigned>(centres[at] >= period);
  };
  for (std::uint32_t first = 0; first < count; first += stretch) {
    const std::uint32_t end = std::min(count, first + stretch);
    unsigned any = 0;
    for (std::size_t at = first; at < end; ++at) any |= is_outside(at);
    for (std::uint32_t at = first; any != 0 && at < end; ++at) {
      if (is_outside(at) != 0) visit(at);
    }
  }
}

inline void wrap(CircleBlock& block, std::uint32_t count, Vec2 period) {
  const auto wrap_axis = [count](float* centres, float length) {
    for_each_outside(centres, count, length,
                     [&](std::uint32_t at) { centres[at] = wrapped(centres[at], length); });
  };
  wrap_axis(block.x, period.x);
  wrap_axis(block.y, period.y);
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
