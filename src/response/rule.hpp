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
/// 0 with what restitution and `drag` would take of such a hop, unless they already lie on each
/// other. Where nothing presses, every rebound is followed.
///
/// A hit that is faster than `fastest_contact` is an impact even if it has no rebound, as a
/// substep would get its normal wrong.
template <class F, class Mask>
inline F slowest_impact(F pressing, F restitution, F drag, Mask lie_on_each_other, F radius,
                        F fastest_contact) {
  // All three are times `pressing`. The hop lasts for twice its speed over that.
  const F to_drag = drag * F(2.0F) * lanes::square_root(F(2 * lowest_rebound) * radius * pressing);
  const F loss = (F(1.0F) - restitution) * pressing + to_drag;
  const F share = lanes::select(lie_on_each_other, pressing, lanes::min(F(10.0F) * loss, pressing));
  const F rebound = lanes::square_root(F(2 * lowest_rebound) * share * radius);
  return lanes::select(restitution * fastest_contact > rebound, lanes::divide(rebound, restitution),
                       fastest_contact);
}

/// The acceleration that gravity and its own force give a disk, and the sum of the sizes of those
/// that its contacts do.
template <class F>
struct Burden {
  F pull_x;
  F pull_y;
  F load;
};

/// What a disk's load adds to the acceleration that presses it on anything: all beyond its weight.
template <class F>
inline F beyond_weight(const Burden<F>& disk) {
  return lanes::max(F(0.0F), disk.load - (lanes::abs(disk.pull_x) + lanes::abs(disk.pull_y)));
}

template <class F>
inline F pull_between(F normal_x, F normal_y, const Burden<F>& a, const Burden<F>& b) {
  return lanes::max(lanes::abs(normal_x * a.pull_x + normal_y * a.pull_y),
                    lanes::abs(normal_x * b.pull_x + normal_y * b.pull_y));
}

/// The acceleration that may press two disks together. A pull that they share counts only if
/// something holds one of them up.
template <class F, class Mask>
inline F pressing_between(F normal_x, F normal_y, const Burden<F>& a, const Burden<F>& b,
                          Mask are_touching) {
  const F unshared =
      lanes::abs(normal_x * (a.pull_x - b.pull_x) + normal_y * (a.pull_y - b.pull_y));
  return lanes::select((a.load + b.load > F(0.0F)) || are_touching,
                       pull_between(normal_x, normal_y, a, b), unshared) +
         (beyond_weight(a) + beyond_weight(b));
}

}  // namespace
}  // namespace carom::detail
