#pragma once

// For the kernel file: a block of links in one substep.

#include <limits>

#include "contacts/block_lanes.hpp"
#include "contacts/formulas.hpp"

namespace carom::detail {
namespace {

/// A rigid link would stop any jerk with no end of force. So it yields at its strength, and breaks
/// if that would take it over its `breaking_stretch`, or if the load goes on gaining on it.
/// `growth` is the rate at which it stretches with the impulse `before`. Returns the impulse that
/// it gives.
inline Floats within_strength(LinkBlock& block, Batch at, Floats wanted, Floats before,
                              Floats growth, Floats length, float substep) {
  const Floats none(0.0F);
  const Floats strength = at(block.strength);
  const Floats sign = lanes::select(wanted < none, Floats(1.0F), Floats(-1.0F));
  const Floats jerk = lanes::max(none, growth * sign);
  const Floats square_left =
      jerk * jerk - strength * length * Floats(2 * breaking_stretch / substep);
  const auto snaps = (square_left > none) && (lanes::abs(wanted) > none);
  const Floats taken = jerk - lanes::square_root(lanes::max(none, square_left));
  const Floats normal = lanes::select(snaps, -sign * taken, lanes::within(wanted, strength));

  const auto yields = lanes::abs(wanted) > strength;
  const Floats yielding = (growth + (normal - before)) * sign;
  block.broken |= at.bits(snaps || (yields && (yielding > at(block.yielding))));
  at.set(block.yielding,
         lanes::select(yields, yielding, Floats(std::numeric_limits<float>::infinity())));
  return normal;
}

/// Each end of the range is a contact. They aim at the distance at the substep's end, as SHAKE
/// does: a mere projection would lose energy in each turn.
template <bool is_again>
void solve_rigid(const Substepping& cohort, LinkBlock& block, bool is_of_one_island) {
  const Meeting now(cohort.bodies, block);
  const float substep = cohort.duration;
  alignas(64) Column work;
  alignas(64) Column change_x;
  alignas(64) Column change_y;
  for_each_batch(block, [&](Batch at) {
    if (!is_again) prefetch_some(&block + 1, at, offsetof(LinkBlock, stiffness));
    const Floats none(0.0F);
    const auto [warm, spring] = of_island(cohort.bodies, block, at, is_of_one_island);
    const Floats scale = is_again ? Floats(1.0F) : warm;
    const Floats distance = at(now.distance);
    const Floats swerve = swerve_of(now.sliding(at), distance, substep);
    const Floats growth = now.parting(at) + swerve;
    const Floats before = at(block.normal) * scale;
    const Floats kept = before * Floats(1 - forgetting);
    const Floats softer = spring * Floats(over_relaxation / link_softness);
    const Floats push = kept - (growth + allowed_by(distance - at(block.low), softer, substep));
    const Floats pull = kept - (growth - allowed_by(at(block.high) - distance, softer, substep));
    Floats normal = lanes::max(none, push) + lanes::min(none, pull);
    if (block.may_break && is_again) {
      const Floats strength = at(block.strength);
      normal =
          lanes::select(lanes::abs(before) < strength, lanes::within(normal, strength), before);
    } else if (block.may_break) {
      normal = within_strength(block, at, normal, before, growth, distance, substep);
    }
    const Floats added = is_again ? normal - before : normal;
    at.set(block.normal, normal);
    at.set(block.normal_sum, at(block.normal_sum) + added);
    at.set(block.virial, at(block.virial) + added * distance);
    at.set(work, added * swerve * Floats(-cohort.swerves_ahead) * at(block.reduced));

    const Floats x = at(now.normal_x) * normal;
    const Floats y = at(now.normal_y) * normal;
    at.set(change_x, x - at(block.applied_x) * scale);
    at.set(change_y, y - at(block.applied_y) * scale);
    at.set(block.applied_x, x);
    at.set(block.applied_y, y);
  });
  for (std::uint32_t lane = 0, count = block.count; lane < count; ++lane)
    cohort.bodies.work[block.b[lane]] += work[lane];
  now.kick(change_x, change_y);
}

/// A kick of velocity Verlet, which keeps the energy.
inline void kick_springs(const Substepping& cohort, LinkBlock& block, float share_of_substep) {
  const Meeting now(cohort.bodies, block);
  alignas(64) Column change_x;
  alignas(64) Column change_y;
  for_each_batch(block, [&](Batch at) {
    prefetch_some(&block + 1, at, offsetof(LinkBlock, entry));
    const Floats distance = at(now.distance);
    const Floats stretch =
        distance - lanes::min(lanes::max(distance, at(block.low)), at(block.high));
    const auto is_slack = (distance > at(block.low)) && (distance < at(block.high));
    // A kick that ends a drift must see the rate in that, and not the turn that the link has made.
    const Floats rate = now.parting(at) - swerve_of(now.sliding(at), distance, cohort.duration) *
                                              Floats(cohort.drifted);
    const Floats wanted = lanes::select(
        is_slack, Floats(0.0F), -(at(block.stiffness) * stretch + at(block.damping) * rate));
    block.broken |= at.bits(lanes::abs(wanted) > at(block.strength));
    at.set(block.normal, lanes::within(wanted, at(block.strength)));
    const Floats normal = at(block.normal) * Floats(share_of_substep);
    at.set(block.virial, at(block.virial) + normal * distance);
    at.set(change_x, at(now.normal_x) * normal);
    at.set(change_y, at(now.normal_y) * normal);
  });
  now.kick(change_x, change_y);
}

}  // namespace
}  // namespace carom::detail
