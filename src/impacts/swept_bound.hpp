#pragma once

// F is one float or a batch of them.

#include "motion/part.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

template <class F>
struct Bound {
  F x, y, radius;
};

/// The circle around a path between those times. Its margin is more than any rounding in a
/// prediction, so no hit depends on which other pairs a search lets through.
template <class F>
inline Bound<F> swept_bound(const Part& part, F x, F y, F vx, F vy, F radius, F since, F until) {
  const F half = (until - since) * F(0.5F);
  const F way_x = vx * half;
  const F way_y = vy * half;
  const F way = lanes::square_root(way_x * way_x + way_y * way_y);
  const F size =
      (lanes::abs(x) + lanes::abs(y)) + (lanes::abs(vx) + lanes::abs(vy)) * F(part.duration);
  const F whole = (radius + way) * F(1 + 0x1p-12F) + size * F(0x1p-21F);
  // One that is too large stays where the disk is. What is not finite stays so.
  const auto fits = whole < F(part.largest_bound);
  const F middle = since + lanes::select(fits, half, size * F(0.0F));
  return {x + vx * middle, y + vy * middle, lanes::select(fits, whole, F(part.largest_bound))};
}

}  // namespace
}  // namespace carom::detail
