#pragma once

// The rule that tells an impact from a lasting contact. F is one float or a batch of them.

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// In radii: the lowest rebound that is followed. Piles pack alike at any lower one.
inline constexpr float lowest_rebound = 0.005F;

/// The speed of approach above which two things bounce.
///
/// A hit starts a contact if its rebound would rise less than `lowest_rebound`, against the
/// acceleration that is `pressing` them together. That takes all its energy, so the height falls to
/// 0 as restitution nears 1, unless they already lie on each other. Where nothing presses, every
/// rebound is followed.
///
/// A hit that is faster than `fastest_contact` is an impact even if it has no rebound, as a
/// substep would get its normal wrong.
template <class F, class Mask>
inline F slowest_impact(F pressing, F restitution, Mask lie_on_each_other, F radius,
                        F fastest_contact) {
  const F share = lanes::select(lie_on_each_other, F(1.0F),
                                lanes::min(F(10.0F) * (F(1.0F) - restitution), F(1.0F)));
  const F rebound = lanes::square_root(F(2 * lowest_rebound) * share * radius * pressing);
  return lanes::select(restitution * fastest_contact > rebound, lanes::divide(rebound, restitution),
                       fastest_contact);
}

/// What a disk's load adds to the acceleration that presses it on anything: all beyond its weight.
template <class F>
inline F beyond_weight(F load, F gravity_x, F gravity_y) {
  return lanes::max(F(0.0F), load - (lanes::abs(gravity_x) + lanes::abs(gravity_y)));
}

/// The acceleration that may press two disks together. Gravity counts only if something holds one
/// of them up.
template <class F, class Mask>
inline F pressing_between(F normal_x, F normal_y, F gravity_x, F gravity_y, F load_a, F load_b,
                          Mask are_touching) {
  const F gravity = lanes::abs(normal_x * gravity_x + normal_y * gravity_y);
  return lanes::select((load_a + load_b > F(0.0F)) || are_touching, gravity, F(0.0F)) +
         (beyond_weight(load_a, gravity_x, gravity_y) +
          beyond_weight(load_b, gravity_x, gravity_y));
}

}  // namespace
}  // namespace carom::detail
