#pragma once

// What kernels and plain code share about a pair of bodies. F is one float or a batch of them.

#include "contacts/kernels.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// The mean rate over a substep at which two bodies part, because they go past each other at that
/// speed.
template <class F>
inline F swerve_of(F sliding, F distance, float substep) {
  return lanes::min(lanes::divide(sliding * sliding * F(substep / 2), distance),
                    lanes::abs(sliding));
}

/// The most overlap or stretch that an impulse in each substep accounts for.
template <class F>
inline F explained(const Substepping& cohort, F impulse, F stiffness_time) {
  return impulse * stiffness_time * (stiffness_time * F(explained_overlap / 2 / cohort.duration));
}

/// Whether contacts with that `fastest_contact`, in any unit, take every hit that is not elastic.
template <class F>
inline auto takes_every_hit(F fastest_contact) {
  return fastest_contact == F(no_speed_limit);
}

/// How two bodies share an impulse: see `Block`. Two pinned ones take none of it.
template <class F>
struct Shares {
  /// `moves` is 0 for a pinned one, and otherwise 1.
  Shares(F mass_a, F moves_a, F mass_b, F moves_b) {
    const F sum = mass_a * moves_b + mass_b * moves_a;
    const F whole = lanes::select(sum > F(0.0F), sum, mass_a + mass_b);
    reduced_a = lanes::divide(mass_b, whole);
    reduced_b = lanes::divide(mass_a, whole);
    a = reduced_a * moves_a;
    b = reduced_b * moves_b;
  }

  F a;
  F b;
  /// The reduced mass, over that of each.
  F reduced_a;
  F reduced_b;
};

}  // namespace
}  // namespace carom::detail
