#include "space/trail.hpp"

#include <cmath>

namespace carom::detail::space {

Trail::Trail(const Tube& tube)
    : start_(tube.from),
      length_(geometry::length(tube.to - tube.from)),
      radius_(tube.radius + rounding * (tube.radius + std::abs(start_.x) + std::abs(start_.y))) {
  if (length_ > 0) direction_ = (tube.to - tube.from) / length_;
}

std::pair<double, double> Trail::within(const Box& box) const {
  const Box from_start = box.moved(-start_);
  const Vec2d farthest = higher(-from_start.low, from_start.high);
  const auto [low, high] = from_start.grown(radius_ + rounding * (farthest.x + farthest.y));
  std::pair<double, double> span{0, length_};
  const auto clip = [&](double first, double last, double speed) {
    if (speed == 0) {
      if (first > 0 || last < 0) span.second = -1;
      return;
    }
    const auto [enter, leave] = std::minmax({first / speed, last / speed});
    span = {std::max(span.first, enter), std::min(span.second, leave)};
  };
  clip(low.x, high.x, direction_.x);
  clip(low.y, high.y, direction_.y);
  return span;
}

}  // namespace carom::detail::space
