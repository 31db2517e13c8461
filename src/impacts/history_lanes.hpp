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
template <class F>
inline void count_hit(const Arrival<F>& hit, float opening, F& digest, F& own_hits, F& streak,
                      F& trail) {
  using I = decltype(lanes::to_ints(digest));
  I bits = std::bit_cast<I>(digest);
  const F values[] = {hit.time, hit.vx, hit.vy};
  for (const F value : values)
    bits = lanes::multiply_add(bits, I(0x2c92'77b5), std::bit_cast<I>(value));
  digest = std::bit_cast<F>(bits);

  own_hits = own_hits + hit.is_own;
  const auto has_flown = hit.speed * (hit.time - hit.since) >= F(no_gap) * hit.radius;
  streak = lanes::select(has_flown, streak - streak * hit.is_own, streak + hit.is_own);

  const F flight = hit.time - lanes::max(hit.since, F(opening));
  trail = lanes::select(hit.since >= F(opening), trail, F(0.0F)) +
          (lanes::abs(hit.vx) + lanes::abs(hit.vy)) * flight;
}

}  // namespace
}  // namespace carom::detail
