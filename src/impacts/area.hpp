#pragma once

#include <algorithm>
#include <cmath>

#include <carom/vec2.hpp>

#include "grid/lattice.hpp"
#include "grid/period.hpp"

namespace carom::detail {

/// A rectangle of the plane, whose sides may lie at infinity. Along a periodic axis it repeats.
struct Area {
  Bounds sides{-HUGE_VALF, -HUGE_VALF, HUGE_VALF, HUGE_VALF};
  Vec2 period;

  /// Of areas that tile the plane, one holds each point.
  [[nodiscard]] bool holds(float x, float y) const {
    x = wrapped(x, period.x);
    y = wrapped(y, period.y);
    return x >= sides.min_x && x < sides.max_x && y >= sides.min_y && y < sides.max_y;
  }
  /// Whether the box lies inside it, and touches no other of those areas.
  [[nodiscard]] bool surrounds(const Bounds& box) const {
    return box.min_x > sides.min_x && box.max_x < sides.max_x && box.min_y > sides.min_y &&
           box.max_y < sides.max_y;
  }
  /// The box's centre must lie within a period of the world's box.
  [[nodiscard]] bool touches(const Bounds& box) const {
    const auto along = [](float low, float high, float from, float to, float length) {
      const auto meets = [&](float shift) {
        return static_cast<int>(low + shift <= to) & static_cast<int>(from <= high + shift);
      };
      return meets(-length) | meets(0) | meets(length);
    };
    return (along(sides.min_x, sides.max_x, box.min_x, box.max_x, period.x) &
            along(sides.min_y, sides.max_y, box.min_y, box.max_y, period.y)) != 0;
  }
  /// Calls `visit` with its sides, and those of its images next to it.
  template <class Visit>
  void for_each_image(const Visit& visit) const {
    const auto reach = [](float length, float side) {
      return length > 0 && std::isfinite(side) ? 1 : 0;
    };
    for (int x = -reach(period.x, sides.min_x); x <= reach(period.x, sides.min_x); ++x) {
      for (int y = -reach(period.y, sides.min_y); y <= reach(period.y, sides.min_y); ++y) {
        const Vec2 shift{static_cast<float>(x) * period.x, static_cast<float>(y) * period.y};
        visit(Bounds{sides.min_x + shift.x, sides.min_y + shift.y, sides.max_x + shift.x,
                     sides.max_y + shift.y});
      }
    }
  }
};

inline Bounds square_around(float x, float y, float half_side) {
  return {x - half_side, y - half_side, x + half_side, y + half_side};
}

inline Bounds grown(const Bounds& box, float by) {
  return {box.min_x - by, box.min_y - by, box.max_x + by, box.max_y + by};
}

}  // namespace carom::detail
