#pragma once

// For kernel files. F is one float or a batch of them.

#include "motion/physics.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// The nearest place for a centre at which its disk is clear of the axis's walls.
template <class F>
inline F confined(const Axis& axis, F centre, F radius) {
  if (axis.boundary != Boundary::walls) return centre;
  return lanes::min(lanes::max(centre, radius), F(axis.extent) - radius);
}

/// The multiple of the axis's period that is nearest to an offset: what must be taken from it to
/// give the offset of the nearest image.
template <class F>
inline F nearest_period(const Axis& axis, F offset) {
  if (axis.period == 0) return F(0.0F);
  // Adding this leaves a float no digits after the point, which rounds it to a whole number.
  const F rounder(0x1.8p23F);
  return ((offset * F(1 / axis.period) + rounder) - rounder) * F(axis.period);
}

}  // namespace
}  // namespace carom::detail
