#pragma once

// The one impulse formula, for kernel files. F is one float or a batch of them.

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// An impulse along the line between two centres.
template <class F>
struct Impulse {
  /// The disks' velocities change by `-on_a * offset` and `on_b * offset`.
  F on_a;
  F on_b;
  /// The impulse times the distance of the centres, over a's mass. 0 if there was none.
  F virial_per_mass;
};

/// The impulse that turns an approach along the normal into `restitution` times as fast a parting.
/// Disks that already part get none. The offset (x, y), which is not 0, and the velocity (vx, vy)
/// are b's less a's.
///
/// A rounding error that repeats at every hit makes the energy drift, so none may. The normal is
/// not normalised. The sum of two fixed masses would always round the same way, and so would the
/// square of an offset, which has few digits: both are first scaled by digits that differ from hit
/// to hit.
template <class F>
inline Impulse<F> normal_impulse(F x, F y, F vx, F vy, F mass_a, F mass_b, F restitution) {
  const F approach = lanes::max(F(0.0F), -(x * vx + y * vy));
  const F reversal = approach + restitution * approach;
  const F digits = lanes::significand(approach);
  const F dither = lanes::divide(digits * digits, lanes::max(mass_a, mass_b));
  const F weight_a = mass_a * dither;
  const F weight_b = mass_b * dither;
  const F weight = weight_a + weight_b;
  const F scale = lanes::divide(reversal, x * weight * x + y * weight * y);
  return {scale * weight_b, scale * weight_a, scale * weight_b * (x * x + y * y)};
}

}  // namespace
}  // namespace carom::detail
