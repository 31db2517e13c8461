#pragma once

// For the kernel file: what happens to a block before its first substep.

#include <cstddef>
#include <limits>

#include <carom/pair_finder.hpp>

#include "contacts/block_lanes.hpp"
#include "contacts/formulas.hpp"
#include "contacts/friction_lanes.hpp"
#include "motion/box_lanes.hpp"
#include "motion/coincident.hpp"
#include "response/response.hpp"
#include "response/rule.hpp"

namespace carom::detail {
namespace {

inline void measure_pairs(const Substepping& cohort, Block& block, Batch at) {
  const auto [ax, ay, radius_a, mass_a] = at.quads(block.a, cohort.bodies.starts);
  const auto [bx, by, radius_b, mass_b] = at.quads(block.b, cohort.bodies.starts);
  Floats x = (bx - ax) - nearest_period(cohort.physics.x, bx - ax);
  Floats y = (by - ay) - nearest_period(cohort.physics.y, by - ay);
  part_coincident(x, y, radius_a + radius_b, cohort.bodies.index, [&](std::uint32_t lane) {
    return Pair{block.a[at.first + lane], block.b[at.first + lane]};
  });
  at.set(block.offset_x, x);
  at.set(block.offset_y, y);
  at.set(block.touch, radius_a + radius_b);
  const auto of_each = [&](const std::uint32_t (&bodies)[Block::size], bool Pull::* lock) {
    if (cohort.physics.locks == nullptr) return Floats(1.0F);
    return lanes::collect<Floats>(
        [pull = at.pick(bodies, cohort.bodies.pulls), lock](std::uint32_t lane) {
          return pull(lane).*lock ? 0.0F : 1.0F;
        });
  };
  const Shares shares(mass_a, of_each(block.a, &Pull::pinned), mass_b,
                      of_each(block.b, &Pull::pinned));
  at.set(block.share_a, shares.a);
  at.set(block.share_b, shares.b);
  at.set(block.reduced, shares.reduced_b);
  if (friction_of(cohort) == Friction::held) {
    at.set(block.turn_a, shares.reduced_a * of_each(block.a, &Pull::fixed_rotation));
    at.set(block.turn_b, shares.reduced_b * of_each(block.b, &Pull::fixed_rotation));
  }
  at.set(block.radius, radius_b);
  at.set(block.mass, mass_b);
}

inline void warm_up_block(const Substepping& cohort, Block& block, const Meeting<Block>& now) {
  for_each_batch(block, [&](Batch at) {
    const Floats normal = at(block.normal);
    const Floats tangent = friction_of(cohort) == Friction::none ? Floats(0.0F) : at(block.tangent);
    if (friction_of(cohort) == Friction::plain)
      warm_up_friction<Friction::plain>(cohort.bodies, block, now, at);
    if (friction_of(cohort) == Friction::held)
      warm_up_friction<Friction::held>(cohort.bodies, block, now, at);
    if (cohort.bodies.growths != nullptr) now.add_work(at, normal * at(block.growth));
    at.set(block.applied_x, at(now.normal_x) * normal + at(now.normal_y) * tangent);
    at.set(block.applied_y, at(now.normal_y) * normal - at(now.normal_x) * tangent);
  });
  now.kick(block.applied_x, block.applied_y);
}

/// The pulls and the drags of the bodies on one side of a batch.
struct PullLanes {
  PullLanes(const Substepping& cohort, const std::uint32_t (&bodies)[Block::size], Batch at)
      : x(cohort.physics.x.gravity), y(cohort.physics.y.gravity), drag(cohort.physics.drag) {
    if (cohort.bodies.pulls == nullptr) return;
    const lanes::Quad own = at.quads(bodies, cohort.bodies.pulls);
    x = own.first;
    y = own.second;
    if (cohort.physics.has_true_drag) drag = own.third;
  }

  Floats x;
  Floats y;
  Floats drag;
};

inline void measure_block(const Substepping& cohort, Block& block) {
  for_each_batch(block, [&](Batch at) {
    prefetch_some(&block + 1, at, offsetof(Block, turn_a));
    measure_pairs(cohort, block, at);
  });
  const BodyPointers& bodies = cohort.bodies;
  const Surfaces& surfaces = cohort.physics.surfaces;
  alignas(64) Column parting;
  const Meeting now(bodies, block, parting);
  for_each_batch(block, [&](Batch at) {
    const Floats none(0.0F);
    const Floats radius = at(block.radius);
    Floats touch = at(block.touch);
    if (bodies.growths != nullptr) {
      const Floats growth = lanes::collect<Floats>(at.pick(block.a, bodies.growths)) +
                            lanes::collect<Floats>(at.pick(block.b, bodies.growths));
      at.set(block.growth, growth);
      at.set(parting, at(parting) - growth);
      touch = touch - growth * Floats(cohort.part_duration);
    }
    const Floats gap = at(now.distance) - touch;
    const Floats before = at(block.normal) * Floats(cohort.duration);
    const auto lasts = (gap < Floats(parted_gap) * radius) && (at(parting) < before + before);
    const Floats normal = lanes::select(lasts, before, none);
    at.set(block.normal, normal);
    at.set(block.normal_sum, none);
    block.fresh |= at.bits(normal <= none);
    block.touching |= at.bits(gap <= none);

    const auto surface =
        coefficients<Floats>(surfaces, bodies.materials != nullptr, [&](std::uint32_t lane) {
          return surfaces.between(bodies.material_of(block.a[at.first + lane]),
                                  bodies.material_of(block.b[at.first + lane]));
        });
    if (bodies.surface_speeds != nullptr) {
      at.set(block.friction, surface.friction);
      at.set(block.tangent,
             lanes::within(at(block.tangent) * Floats(cohort.duration), surface.friction * normal));
    }
    if (friction_of(cohort) == Friction::held) {
      at.set(block.rolling_friction, surface.rolling_friction);
      at.set(block.rolling, lanes::within(at(block.rolling) * Floats(cohort.duration),
                                          surface.rolling_friction * normal));
    }

    const auto [load, time, crossing_time, fastest] = at.quads(block.b, bodies.firmness);
    const Floats excess = lanes::max(none, -gap - explained(cohort, normal, time));
    at.set(block.rest, touch - excess);
    block.overlaps |= at.bits(excess > Floats(least_excess) * radius);

    const PullLanes pull_a(cohort, block.a, at);
    const PullLanes pull_b(cohort, block.b, at);
    const Burden<Floats> on_a{pull_a.x, pull_a.y, at.quads(block.a, bodies.firmness).first};
    const Burden<Floats> on_b{pull_b.x, pull_b.y, load};
    const Floats drag = lanes::max(pull_a.drag, pull_b.drag);
    const auto lie = (normal > none) || (gap < Floats(touching_gap) * radius);
    const Floats pressing = pressing_between(at(now.normal_x), at(now.normal_y), on_a, on_b, lie);
    // Disks that are laid on each other fall until they feel their support, which is no hit.
    const Floats settling =
        pull_between(at(now.normal_x), at(now.normal_y), on_a, on_b) * crossing_time;
    const Floats slowest = lanes::max(
        slowest_impact(pressing, surface.restitution, drag, lie, radius, fastest * radius),
        lanes::select(lie, settling, none));
    const Floats infinity(std::numeric_limits<float>::infinity());
    const auto never_bounce = (gap < Floats(-deep_overlap) * radius || takes_every_hit(fastest)) &&
                              ((surface.restitution < Floats(1.0F)) || (drag > none));
    at.set(block.slowest_impact, lanes::select(never_bounce, infinity, slowest));
  });
  warm_up_block(cohort, block, now);
}

/// Returns the deepest excess, in radii.
inline Floats undo_overlap_in(const Substepping& cohort, const Block& block) {
  const Meeting now(cohort.bodies, block);
  Floats deepest(0.0F);
  for_each_batch(block, [&](Batch at) {
    const Floats excess =
        at(block.touch) - at(now.distance) -
        explained(cohort, at(block.normal), at.quads(block.b, cohort.bodies.firmness).second);
    const std::uint64_t wanted = at.bits(excess > Floats(least_excess) * at(block.radius));
    if (wanted == 0) return;
    deepest = lanes::max(deepest, lanes::divide(excess, at(block.radius)));
    // A disk cannot make way for one that it bears. The upper one takes at least half, and all of a
    // deep overlap, so that a crushed pile rises in the time that a wave takes to cross it.
    const PullLanes pull(cohort, block.b, at);
    const Floats size = lanes::square_root(pull.x * pull.x + pull.y * pull.y);
    const auto may_yield = (size > Floats(0.0F)) && (at(block.share_a) > Floats(0.0F));
    const Floats fall = lanes::select(
        may_yield, lanes::divide(at(now.normal_x) * pull.x + at(now.normal_y) * pull.y, size),
        Floats(0.0F));
    const Floats least =
        lanes::select(excess > Floats(deep_overlap) * at(block.radius), Floats(1.0F), Floats(0.5F));
    const Floats share = at(block.share_b);
    const Floats bearing = lanes::select(fall < Floats(0.0F), lanes::max(share, least),
                                         lanes::min(share, Floats(1.0F) - least));
    const Floats length = excess * Floats(easing);
    const Floats of_b = length * lanes::select(at(block.normal_sum) > Floats(0.0F),
                                               share + (bearing - share) * fall * fall, share);
    const auto shift = [&](const std::uint32_t (&bodies)[Block::size], Floats by) {
      alignas(64) Column x;
      alignas(64) Column y;
      at.set(x, at(now.normal_x) * by);
      at.set(y, at(now.normal_y) * by);
      lanes::for_each_bit(wanted, [&](std::uint32_t lane) {
        cohort.bodies.motions[bodies[lane]].x += x[lane];
        cohort.bodies.motions[bodies[lane]].y += y[lane];
      });
    };
    shift(block.a, of_b - length);
    shift(block.b, of_b);
  });
  return deepest;
}

}  // namespace
}  // namespace carom::detail
