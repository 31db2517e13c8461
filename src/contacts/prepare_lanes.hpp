#pragma once

// For the kernel file: what happens to a block before its first substep.

#include <carom/pair_finder.hpp>

#include "contacts/block_lanes.hpp"
#include "motion/box_lanes.hpp"
#include "motion/coincident.hpp"
#include "response/response.hpp"
#include "response/rule.hpp"

namespace carom::detail {
namespace {

/// A contact pushes against no more than this many times the overlap that its force explains.
inline constexpr float explained_overlap = 2;

/// Of any other overlap between two disks, a leg undoes this share.
inline constexpr float easing = 0.8F;

/// In radii: a narrower gap is as good as none, and across a wider one no force has lasted.
inline constexpr float touching = 0.002F;
inline constexpr float parted = 0.1F;

inline Floats explained(const Pace& pace, Floats push) {
  const float time = pace.stiffness_time;
  return push * Floats(explained_overlap * time / 2 * (time / pace.substep));
}

inline void measure_pairs(const Leg& leg, Block& block, Batch at) {
  const auto [ax, ay, radius_a, mass_a] = at.quads(block.a, leg.bodies.starts);
  const auto [bx, by, radius_b, mass_b] = at.quads(block.b, leg.bodies.starts);
  Floats x = (bx - ax) - nearest_period(leg.physics.x, bx - ax);
  Floats y = (by - ay) - nearest_period(leg.physics.y, by - ay);
  part_coincident(x, y, radius_a + radius_b, leg.bodies.index, [&](std::uint32_t lane) {
    return Pair{block.a[at.first + lane], block.b[at.first + lane]};
  });
  at.set(block.offset_x, x);
  at.set(block.offset_y, y);
  at.set(block.touch, radius_a + radius_b);
  at.set(block.share_a, lanes::divide(mass_b, mass_a + mass_b));
  at.set(block.share_b, lanes::divide(mass_a, mass_a + mass_b));
  at.set(block.radius, radius_b);
  at.set(block.mass, mass_b);
}

template <bool at_wall>
Coefficients<Floats> surfaces_of(const Leg& leg, const Block& block, Batch at) {
  const Surfaces& surfaces = leg.physics.surfaces;
  const bool may_differ = at_wall || leg.bodies.materials != nullptr;
  return coefficients<Floats>(surfaces, may_differ, [&](std::uint32_t lane) {
    const Material of_b = leg.bodies.material_of(block.b[at.first + lane]);
    return at_wall ? surfaces.at_obstacle(of_b, block.wall_material[at.first + lane])
                   : surfaces.between(leg.bodies.material_of(block.a[at.first + lane]), of_b);
  });
}

/// The acceleration that may press the two together: gravity, if something can hold one of them
/// up, and whatever load they bear beyond their own weight.
template <bool at_wall>
Floats pressing(const Leg& leg, const Block& block, const Meeting<at_wall>& now, Batch at) {
  const Floats none(0.0F);
  const Floats gravity_x(leg.physics.x.gravity);
  const Floats gravity_y(leg.physics.y.gravity);
  const Floats gravity = at(now.normal_x) * gravity_x + at(now.normal_y) * gravity_y;
  const auto beyond_weight = [&](Floats load) {
    return lanes::max(none, load - (lanes::abs(gravity_x) + lanes::abs(gravity_y)));
  };
  const auto load_b = lanes::collect<Floats>(at.pick(block.b, leg.bodies.loads));
  if constexpr (at_wall) {
    return lanes::max(none, -gravity) + beyond_weight(load_b);
  } else {
    const auto load_a = lanes::collect<Floats>(at.pick(block.a, leg.bodies.loads));
    const auto is_held_up = (load_a + load_b > none) || (at(now.distance) - at(block.touch) <
                                                         Floats(touching) * at(block.radius));
    return lanes::select(is_held_up, lanes::abs(gravity), none) +
           (beyond_weight(load_a) + beyond_weight(load_b));
  }
}

/// Moves the bodies apart by some of `excess`, where there is any.
template <bool at_wall>
void ease(const Leg& leg, const Block& block, const Meeting<at_wall>& now, Batch at,
          Floats excess) {
  const std::uint64_t wanted = at.bits(excess > Floats(0.0F));
  if (wanted == 0) return;
  Column lengths;
  at.set(lengths, at_wall ? excess : excess * Floats(easing));
  lanes::for_each_bit(wanted, [&](std::uint32_t lane) {
    const auto shift = [&](std::uint32_t body, float share) {
      leg.bodies.motions[body].x += now.normal_x[lane] * (lengths[lane] * share);
      leg.bodies.motions[body].y += now.normal_y[lane] * (lengths[lane] * share);
    };
    if constexpr (!at_wall) shift(block.a[lane], -block.share_a[lane]);
    shift(block.b[lane], at_wall ? 1 : block.share_b[lane]);
  });
}

template <bool at_wall>
void measure_block(const Leg& leg, Block& block) {
  if constexpr (!at_wall) for_each_batch(block, [&](Batch at) { measure_pairs(leg, block, at); });
  const Meeting<at_wall> now(leg.bodies, block);
  for_each_batch(block, [&](Batch at) {
    const Floats none(0.0F);
    const Floats gap = at(now.distance) - at(block.touch);
    const Floats time =
        lanes::select(gap < Floats(parted) * at(block.radius), Floats(leg.pace.substep), none);
    const Floats push = at(block.push) * time;
    at.set(block.push, push);
    at.set(block.pushed, none);
    block.fresh |= at.bits(push <= none);
    block.touching |= at.bits(gap <= none);

    const auto surface = surfaces_of<at_wall>(leg, block, at);
    // A quarter of a radius, between equals. A light disk would give way to a heavy one.
    const Floats gentle_way =
        at_wall ? none : at(block.radius) * at(block.share_a) * at(block.share_b);
    at.set(block.slowest_impact, slowest_impact(pressing(leg, block, now, at), surface.restitution,
                                                push > none, gentle_way, leg.dt));
    if (leg.bodies.rims != nullptr) {
      at.set(block.friction, surface.friction);
      at.set(block.rub, lanes::within(at(block.rub) * time, surface.friction * push));
    }
    ease(leg, block, now, at, -gap - explained(leg.pace, push));
  });
}

template <bool at_wall>
void warm_up_block(const Leg& leg, Block& block) {
  const Meeting<at_wall> now(leg.bodies, block);
  for_each_batch(block, [&](Batch at) {
    const Floats push = at(block.push);
    at.set(block.rest, lanes::min(at(block.touch), at(now.distance) + explained(leg.pace, push)));
    Floats rub(0.0F);
    if (leg.bodies.rims != nullptr) {
      rub = at(block.rub);
      at.set(block.applied_turn, rub * now.arm(at));
      now.turn(at, [&](Floats) { return at(block.applied_turn); });
    }
    at.set(block.applied_x, at(now.normal_x) * push + at(now.normal_y) * rub);
    at.set(block.applied_y, at(now.normal_y) * push - at(now.normal_x) * rub);
  });
  now.kick(block.applied_x, block.applied_y);
}

}  // namespace
}  // namespace carom::detail
