// Compiled once for each instruction set: see platform/lanes.hpp.

#include "contacts/kernels.hpp"

#include "contacts/block_lanes.hpp"
#include "contacts/brake_lanes.hpp"
#include "contacts/prepare_lanes.hpp"
#include "platform/dispatch.hpp"
#include "response/plane.hpp"
#include "response/response.hpp"

namespace carom::detail {
namespace {

using lanes::width;

/// The share of its impulse that a contact forgets in `stiffness_time`, and must get back by
/// overlap. That is what damps a pile's slowest ringing.
constexpr float forgetting = 0.005F;

/// Corrections overshoot by this factor, which stiffens a pile. At 1.3 it jitters.
constexpr float over_relaxation = 1.2F;

/// With no friction at all, a deep pile is forever on the brink of a slide, which the least error
/// sets off. So two disks that slip by less than this many distances at touch a step resist that,
/// with up to this share of their force.
constexpr float fastest_creep = 0.001F;
constexpr float stiction = 0.002F;

/// What a pace makes of those.
struct Softness {
  Softness(const Pace& pace, float dt)
      : substep(pace.substep),
        creep(fastest_creep / dt),
        per_substep(1 / pace.substep),
        kept(1 - forgetting * (pace.substep / pace.stiffness_time)),
        spring(2 * (1 - kept) / over_relaxation * (pace.substep / pace.stiffness_time) /
               pace.stiffness_time) {}

  float substep;
  float creep;
  float per_substep;
  /// The share of its impulse that a contact keeps, and the speed that it asks for each unit of
  /// overlap.
  float kept;
  float spring;
};

/// A contact that bears a large impulse may be far from settled, and must be that much faster.
auto may_have_impact(const Block& block, Batch at, Floats gap, Floats parting, float substep) {
  return (parting + at(block.push) < -at(block.slowest_impact)) &&
         (gap + parting * Floats(substep) < Floats(0.0F));
}

/// One step of Gauss-Seidel, on velocities that already hold the last substep's impulse.
template <bool at_wall>
Floats corrected_push(const Softness& soft, Block& block, const Meeting<at_wall>& now, Batch at) {
  const Floats none(0.0F);
  const Floats gap = at(now.distance) - at(block.rest);
  const Floats parting = now.parting(at);
  const Floats before = at(block.push);

  // A gap may just close in this substep, and an overlap is to shrink slowly.
  const Floats allowed =
      gap * lanes::select(gap > none, Floats(soft.per_substep), Floats(soft.spring));
  const Floats gain = lanes::select(before > none, Floats(over_relaxation), Floats(1.0F));
  Floats push = lanes::max(none, before * Floats(soft.kept) - gain * (parting + allowed));
  if constexpr (at_wall) {
    const Floats room = (at(now.distance) - at(block.touch)) + Floats(wall_give) * at(block.radius);
    push = lanes::max(push, before - (parting + lanes::max(none, room) * Floats(soft.per_substep)));
  }

  const auto is_impact = may_have_impact(block, at, gap, parting, soft.substep);
  if (lanes::bits(is_impact) == 0) [[likely]]
    return push;
  block.hot |= at.bits(is_impact);
  return lanes::select(is_impact, before, push);
}

/// The CPU does not see one stream in a block's many short columns.
void prefetch_some(const Block* block, Batch at, std::size_t bytes) {
  constexpr std::size_t line = 64;
  const std::size_t share = (bytes / (Block::size / width) + line - 1) / line * line;
  const char* const from = reinterpret_cast<const char*>(block) + at.first / width * share;
  for (std::size_t offset = 0; offset < share; offset += line) __builtin_prefetch(from + offset);
}

template <bool has_friction, bool at_wall>
void solve_block(const BodyPointers& bodies, const Softness& soft, Block& block,
                 const Block* next) {
  const Meeting<at_wall> now(bodies, block);
  alignas(64) Column change_x;
  alignas(64) Column change_y;
  for_each_batch(block, [&](Batch at) {
    prefetch_some(next, at, has_friction ? offsetof(Block, radius) : offsetof(Block, touch));
    const Floats push = corrected_push(soft, block, now, at);
    at.set(block.push, push);
    at.set(block.pushed, at(block.pushed) + push);
    Floats x = at(now.normal_x) * push;
    Floats y = at(now.normal_y) * push;
    if constexpr (has_friction) {
      now.turn(at, [&](Floats rims) {
        const Floats arm = now.arm(at);
        const Floats rub =
            lanes::within(at(block.rub) + grip(now.sliding(at) - arm * rims, arm * arm),
                          at(block.friction) * push);
        const Floats turn = rub * arm - at(block.applied_turn);
        at.set(block.rub, rub);
        at.set(block.applied_turn, rub * arm);
        x = x + at(now.normal_y) * rub;
        y = y - at(now.normal_x) * rub;
        return turn;
      });
    } else if constexpr (!at_wall) {
      const Floats last =
          at(block.applied_x) * at(now.normal_y) - at(block.applied_y) * at(now.normal_x);
      const Floats slip = now.sliding(at);
      const auto creeps = lanes::abs(slip) < at(block.rest) * Floats(soft.creep);
      const Floats rub =
          lanes::within(last * Floats(soft.kept) + slip,
                        lanes::select(creeps, push * Floats(stiction), Floats(0.0F)));
      x = x + at(now.normal_y) * rub;
      y = y - at(now.normal_x) * rub;
    }
    at.set(change_x, x - at(block.applied_x));
    at.set(change_y, y - at(block.applied_y));
    at.set(block.applied_x, x);
    at.set(block.applied_y, y);
  });
  now.kick(change_x, change_y);
}

[[gnu::flatten]] void measure(const Leg& shared_leg, const Blocks& blocks) {
  const Leg leg = shared_leg;
  for_each_block(blocks, [&]<bool at_wall>(Block& block, AtWall<at_wall>) {
    measure_block<at_wall>(leg, block);
  });
}

[[gnu::flatten]] void warm_up(const Leg& shared_leg, const Blocks& blocks) {
  const Leg leg = shared_leg;
  for_each_block(blocks, [&]<bool at_wall>(Block& block, AtWall<at_wall>) {
    warm_up_block<at_wall>(leg, block);
  });
}

[[gnu::flatten]] bool solve(const Leg& leg, const Blocks& blocks) {
  const BodyPointers bodies = leg.bodies;
  const Softness soft(leg.pace, leg.dt);
  std::uint64_t hot = 0;
  for_each_block(blocks, leg.pace.is_reversed, [&]<bool at_wall>(Block& block, AtWall<at_wall>) {
    const Block* const next =
        leg.pace.is_reversed && &block != blocks.first ? &block - 1 : &block + 1;
    if (bodies.rims == nullptr) {
      solve_block<false, at_wall>(bodies, soft, block, next);
    } else {
      solve_block<true, at_wall>(bodies, soft, block, next);
    }
    hot |= block.hot;
  });
  return hot != 0;
}

[[gnu::flatten]] void mark(const Leg& leg, const Blocks& blocks) {
  for_each_block(blocks, [&]<bool at_wall>(Block& block, AtWall<at_wall>) {
    const Meeting<at_wall> now(leg.bodies, block);
    for_each_batch(block, [&](Batch at) {
      const Floats gap = at(now.distance) - at(block.rest);
      block.hot |= at.bits(may_have_impact(block, at, gap, now.parting(at), leg.pace.substep));
    });
  });
}

[[gnu::flatten]] Bearing tally(const Block& block, bool at_wall, float duration, ContactSum& sum) {
  const Floats none(0.0F);
  Column strains;
  Column virials;
  Floats worst = none;
  Bearing bearing;
  for_each_batch(block, [&](Batch at) {
    const Floats pushed = at(block.pushed);
    const Floats strain = lanes::select(
        pushed > none, lanes::divide(pushed, at(block.radius) * Floats(duration)), none);
    at.set(strains, strain);
    worst = lanes::max(worst, strain);
    if (!at_wall) at.set(virials, pushed * at(block.share_b) * at(block.touch) * at(block.mass));
    bearing.ever |= at.bits(pushed > none);
    bearing.at_end |= at.bits(at(block.push) > none);
  });
  sum.count += static_cast<std::uint64_t>(__builtin_popcountll(bearing.at_end));
  sum.strained += static_cast<std::uint64_t>(__builtin_popcountll(bearing.ever));
  sum.strain += lanes::sum(strains, block.count);
  sum.worst_strain = lanes::max(sum.worst_strain, lanes::fold(worst, lanes::max<float>));
  if (!at_wall) sum.virial += lanes::sum(virials, block.count);
  return bearing;
}

/// Returns the velocity with which the next substep starts.
template <class F>
F carry_on(F velocity, float fall, float* free) {
  const F held_back = velocity - lanes::load<F>(free);
  const F falling = velocity + F(fall);
  lanes::store(free, falling);
  return falling + held_back;
}

[[gnu::flatten]] bool advance(const Leg& leg, Range rows) {
  const BodyPointers bodies = leg.bodies;
  const float substep = leg.pace.substep;
  const float fall_x = leg.physics.x.gravity * substep;
  const float fall_y = leg.physics.y.gravity * substep;
  const Brake brake = leg.brake;
  std::uint32_t astray = 0;
  const auto move = [&]<class F>(std::uint32_t row, F& x, F& y, F& vx, F& vy) {
    if (brake.speed < __builtin_inff())
      apply(brake, vx, vy, bodies.free_vx + row, bodies.free_vy + row);
    x = x + vx * F(substep);
    y = y + vy * F(substep);
    vx = carry_on(vx, fall_x, bodies.free_vx + row);
    vy = carry_on(vy, fall_y, bodies.free_vy + row);
    if (bodies.rims != nullptr) {
      lanes::store(bodies.rims + row,
                   carry_on(lanes::load<F>(bodies.rims + row), 0, bodies.free_rims + row));
    }
    const F out_x = x - lanes::load<F>(bodies.leash_x + row);
    const F out_y = y - lanes::load<F>(bodies.leash_y + row);
    const F leash = lanes::load<F>(bodies.leash + row);
    astray |= lanes::bits(out_x * out_x + out_y * out_y > leash * leash);
  };

  std::uint32_t row = rows.begin;
  for (; row + width <= rows.end; row += width) {
    const auto at = [own = bodies.motions + row](std::uint32_t lane) { return &own[lane].x; };
    lanes::Quad motion = lanes::load_quads(at);
    move(row, motion.first, motion.second, motion.third, motion.fourth);
    lanes::store_quads(at, motion);
  }
  for (; row < rows.end; ++row) {
    Motion& motion = bodies.motions[row];
    move(row, motion.x, motion.y, motion.vx, motion.vy);
  }
  return astray != 0;
}

constexpr ContactKernels table{measure, warm_up, solve, mark, advance, tally};

}  // namespace

template <>
const ContactKernels& compiled_kernels<ContactKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
