#pragma once

// Linear drag at the rate γ over a time T, with x = γ T. F is one float or a batch of them.
//
// It takes 1 / (1 + x + x²/2 + x³/6 + x⁴/24) for exp(-x). That is right to 1e-5 up to an x of 1/4,
// and gives the true terminal speed for any.

#include "motion/forcing.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// A speed that decayed into the denormal numbers would slow every later step down.
template <class F>
inline F without_denormals(F speed) {
  return lanes::select(lanes::abs(speed) < F(1e-30F), F(0.0F), speed);
}

template <class F>
struct Decay {
  /// Beyond the limit, nothing is left of a velocity.
  explicit Decay(F rate_times_time)
      : x(lanes::min(rate_times_time, F(0x1p20F))),
        tail(F(0.5F) + x * (F(1.0F / 6) + x * F(1.0F / 24))),
        mean(F(1.0F) + x * tail),
        start(F(1.0F) + x * mean) {}

  /// With the acceleration a, that kick adds (a T - x v) times this to a velocity v. The first
  /// leads from the start to the mean, and the second from there to the end.
  [[nodiscard]] F share(FlightKick kick) const {
    if (kick == FlightKick::second) return lanes::divide(tail, mean);
    return kick == FlightKick::first ? lanes::divide(mean - tail, start)
                                     : lanes::divide(tail - mean, mean);
  }

  F x;
  F tail;
  /// Speeds, over that at the end.
  F mean;
  F start;
};

}  // namespace
}  // namespace carom::detail
