#pragma once

// How a hit enters a history. F is one float or a batch of them.

#include <bit>

#include "impacts/history.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// A hit, as one of its disks comes to it.
template <class F>
struct Arrival {
  /// Of the path that it ends.
  F vx, vy, radius, since;
  F time;
  /// Relative to the other body, as the sum over both axes.
  F speed;
  /// 1 if it is among the `own_hits`, and otherwise 0.
  F is_own;
};

/// Takes those fields of a `History`. No hit at hand is before `opening`.
template <class F, class I>
inline void count_hit(const Arrival<F>& hit, float opening, I& digest, I& counts, F& trail) {
  const F values[] = {hit.time, hit.vx, hit.vy};
  for (const F value : values)
    digest = lanes::multiply_add(digest, I(0x2c92'77b5), std::bit_cast<I>(value));

  const F streak = lanes::to_floats(counts >> 16);
  const auto has_flown = hit.speed * (hit.time - hit.since) >= F(no_gap) * hit.radius;
  const F longer = lanes::select(has_flown, streak - streak * hit.is_own, streak + hit.is_own);
  counts = (counts & I(0xffff)) + lanes::to_ints(hit.is_own) + (lanes::to_ints(longer) << 16);

  const F flight = hit.time - lanes::max(hit.since, F(opening));
  trail = lanes::select(hit.since >= F(opening), trail, F(0.0F)) +
          (lanes::abs(hit.vx) + lanes::abs(hit.vy)) * flight;
}

}  // namespace
}  // namespace carom::detail
