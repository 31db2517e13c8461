#pragma once

// For the kernel file: a block of links in one substep.

#include "contacts/block_lanes.hpp"
#include "contacts/formulas.hpp"

namespace carom::detail {
namespace {

/// Keeps an impulse within the link's strength, and marks those that break.
inline Floats keep_impulse(LinkBlock& block, Batch at, Floats wanted, float share_of_substep) {
  block.broken |= at.bits(lanes::abs(wanted) > at(block.strength));
  const Floats normal = lanes::within(wanted, at(block.strength));
  at.set(block.normal, normal);
  at.set(block.normal_sum, at(block.normal_sum) + normal * Floats(share_of_substep));
  return normal;
}

/// Each end of the range is a contact. They aim at the distance at the substep's end, as SHAKE
/// does: a mere projection would lose energy in each turn.
inline void solve_rigid(const Substepping& cohort, LinkBlock& block, bool is_of_one_island) {
  const Meeting now(cohort.bodies, block);
  const float substep = cohort.duration;
  alignas(64) Column work;
  alignas(64) Column change_x;
  alignas(64) Column change_y;
  for_each_batch(block, [&](Batch at) {
    prefetch_some(&block + 1, at, offsetof(LinkBlock, stiffness));
    const Floats none(0.0F);
    const auto [scale, spring] = of_island(cohort.bodies, block, at, is_of_one_island);
    const Floats distance = at(now.distance);
    const Floats swerve = swerve_of(now.sliding(at), distance, substep);
    const Floats growth = now.parting(at) + swerve;
    const Floats before = at(block.normal) * scale;
    const Floats kept = before * Floats(1 - forgetting);
    const Floats gain = lanes::select(before == none, Floats(1.0F), Floats(over_relaxation));
    const Floats push =
        kept - gain * (growth + allowed_by(distance - at(block.low), spring, substep));
    const Floats pull =
        kept - gain * (growth - allowed_by(at(block.high) - distance, spring, substep));
    const Floats normal =
        keep_impulse(block, at, lanes::max(none, push) + lanes::min(none, pull), 1);
    at.set(work, normal * swerve * Floats(-cohort.swerves_ahead) * at(block.reduced));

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
    const Floats wanted = -(at(block.stiffness) * stretch + at(block.damping) * rate);
    const Floats normal =
        Floats(share_of_substep) *
        keep_impulse(block, at, lanes::select(is_slack, Floats(0.0F), wanted), share_of_substep);
    at.set(change_x, at(now.normal_x) * normal);
    at.set(change_y, at(now.normal_y) * normal);
  });
  now.kick(change_x, change_y);
}

}  // namespace
}  // namespace carom::detail
