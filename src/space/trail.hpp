#pragma once

#include <algorithm>
#include <utility>

#include "space/cover.hpp"

namespace carom::detail::space {

/// Tells which circles a tube touches, and how far along it.
class Trail {
 public:
  explicit Trail(const Tube& tube);

  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] Vec2d at(double distance) const { return start_ + direction_ * distance; }
  /// The distances between which it may touch the box. The first is the larger if it does not.
  [[nodiscard]] std::pair<double, double> within(const Box& box) const;

  /// The distance at which it is nearest to a circle that it touches, or -1.
  [[nodiscard]] double nearest(Ball ball) const {
    const Vec2d offset = Vec2d{ball.x, ball.y} - start_;
    const double distance = std::clamp(dot(offset, direction_), 0.0, length_);
    const Vec2d aside = offset - direction_ * distance;
    const double reach = radius_ + double{ball.radius} + distance * rounding;
    return dot(aside, aside) <= reach * reach ? distance : -1;
  }

 private:
  static constexpr double rounding = 0x1p-40;

  Vec2d start_;
  Vec2d direction_;
  double length_;
  double radius_;
};

}  // namespace carom::detail::space
