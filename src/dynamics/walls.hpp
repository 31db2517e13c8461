#pragma once

// For kernel files. F is one float or a batch of them.

#include "dynamics/physics.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// The nearest place for a centre at which its disk is clear of the axis's walls.
template <class F>
inline F confined(const Axis& axis, F centre, F radius) {
  if (axis.boundary != Boundary::walls) return centre;
  return lanes::min(lanes::max(centre, radius), F(axis.extent) - radius);
}

}  // namespace
}  // namespace carom::detail
