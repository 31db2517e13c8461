#pragma once

// F is one float or a batch of them.

#include "contacts/leg.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// Takes back what is too much of a speed. That is no part of the impulses that the next substep
/// repeats.
template <class F>
inline void apply(Brake brake, F& vx, F& vy, float* free_vx, float* free_vy) {
  const F free_x = lanes::load<F>(free_vx);
  const F free_y = lanes::load<F>(free_vy);
  const F allowed = lanes::max(F(brake.speed * brake.speed),
                               brake.is_hard ? F(0.0F) : free_x * free_x + free_y * free_y);
  const F square = vx * vx + vy * vy;
  const auto is_too_fast = square > allowed;
  if (lanes::bits(is_too_fast) == 0) return;
  const F cut = lanes::square_root(lanes::divide(allowed, square)) - F(1.0F);
  const auto slow_down = [&](F& velocity, F free, float* place) {
    lanes::store(place, lanes::select(is_too_fast, free + velocity * cut, free));
    velocity = lanes::select(is_too_fast, velocity + velocity * cut, velocity);
  };
  slow_down(vx, free_x, free_vx);
  slow_down(vy, free_y, free_vy);
}

}  // namespace
}  // namespace carom::detail
