#pragma once

// The periodic images of a point or a box.

#include <algorithm>
#include <cmath>

#include "geometry/convex.hpp"

namespace carom::detail {

/// The multiple of the period that is nearest to an offset.
inline Vec2d nearest_shift(Vec2d offset, Vec2 period) {
  const auto nearest = [](double along, double length) {
    return length == 0 || 2 * std::abs(along) <= length ? 0 : std::round(along / length) * length;
  };
  return {nearest(offset.x, period.x), nearest(offset.y, period.y)};
}

/// The offset of the nearest image, for one that may span any number of periods.
inline Vec2 nearest_offset(Vec2 offset, Vec2 period) {
  if (period == Vec2{}) return offset;
  return offset - geometry::narrowed(nearest_shift(geometry::widened(offset), period));
}

/// Calls `visit(shift)` for each periodic image of the world's box that `box` touches, up to four
/// periods from the one that holds `origin`.
template <class Visit>
void for_each_shift(Vec2 period, const geometry::Box& box, Vec2d origin, const Visit& visit) {
  struct Images {
    double own = 0;
    int first = 0;
    int last = 0;
  };
  const auto images = [](double low, double high, double middle, double length) {
    if (length == 0 || (low > 0 && high < length)) return Images{};
    constexpr double farthest = 4;
    const double own = std::floor(middle / length);
    const auto further = [&](double edge) {
      return static_cast<int>(
          std::min(farthest, std::max(-farthest, std::floor(edge / length) - own)));
    };
    return Images{own, further(low), further(high)};
  };
  const Images x = images(box.low.x, box.high.x, origin.x, period.x);
  const Images y = images(box.low.y, box.high.y, origin.y, period.y);
  for (int column = x.first; column <= x.last; ++column) {
    for (int line = y.first; line <= y.last; ++line) {
      visit(Vec2d{(x.own + column) * double{period.x}, (y.own + line) * double{period.y}});
    }
  }
}

}  // namespace carom::detail
