// Compiled once for each instruction set: see platform/lanes.hpp.

#include "contacts/kernels.hpp"

#include <cstddef>

#include "contacts/block_lanes.hpp"
#include "contacts/prepare_lanes.hpp"
#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "response/response.hpp"

namespace carom::detail {
namespace {

using lanes::load;
using lanes::width;

/// One step of Gauss-Seidel, on velocities that already hold the impulse `before`.
Floats corrected(Floats before, Floats spring, float substep, Block& block, const Meeting& now,
                 Batch at) {
  const Floats none(0.0F);
  const Floats gap = at(now.distance) - at(block.rest);
  const Floats parting = now.parting(at);
  // A gap may just close in this substep, and an overlap is to shrink slowly.
  const Floats allowed = gap * lanes::select(gap > none, Floats(1 / substep), spring);
  const Floats gain = lanes::select(before > none, Floats(over_relaxation), Floats(1.0F));
  const Floats after =
      lanes::max(none, before * Floats(1 - forgetting) - gain * (parting + allowed));

  // A contact that bears a large impulse may be far from settled, and must be that much faster.
  const auto is_impact =
      (parting + before < -at(block.slowest_impact)) && (gap + parting * Floats(substep) < none);
  if (lanes::bits(is_impact) == 0) [[likely]]
    return after;
  block.impacts |= at.bits(is_impact);
  return lanes::select(is_impact, before, after);
}

/// The CPU does not see one stream in a block's many short columns.
void prefetch_some(const Block* block, Batch at, std::size_t bytes) {
  constexpr std::size_t line = 64;
  const std::size_t share = (bytes / (Block::size / width) + line - 1) / line * line;
  const char* const from = reinterpret_cast<const char*>(block) + at.first / width * share;
  for (std::size_t offset = 0; offset < share; offset += line) prefetch(from + offset);
}

/// `of_island(at)` gives the scale and the spring of each lane.
template <bool has_friction, class Shared>
void solve_block(const BodyPointers& bodies, float substep, Block& block, const Shared& of_island) {
  const Meeting now(bodies, block);
  alignas(64) Column change_x;
  alignas(64) Column change_y;
  block.impacts = 0;
  for_each_batch(block, [&](Batch at) {
    prefetch_some(&block + 1, at, has_friction ? offsetof(Block, radius) : offsetof(Block, touch));
    const auto [scale, spring] = of_island(at);
    const Floats normal = corrected(at(block.normal) * scale, spring, substep, block, now, at);
    at.set(block.normal, normal);
    at.set(block.normal_sum, at(block.normal_sum) + normal);
    Floats x = at(now.normal_x) * normal;
    Floats y = at(now.normal_y) * normal;
    if constexpr (has_friction) {
      now.turn(at, [&](Floats surface_speeds) {
        const Floats arm = now.arm(at);
        const Floats slip = now.sliding(at) - arm * surface_speeds;
        const Floats tangent = lanes::within(at(block.tangent) * scale + grip(slip, arm * arm),
                                             at(block.friction) * normal);
        const Floats turn = tangent * arm - at(block.applied_turn) * scale;
        at.set(block.tangent, tangent);
        at.set(block.applied_turn, tangent * arm);
        x = x + at(now.normal_y) * tangent;
        y = y - at(now.normal_x) * tangent;
        return turn;
      });
    }
    at.set(change_x, x - at(block.applied_x) * scale);
    at.set(change_y, y - at(block.applied_y) * scale);
    at.set(block.applied_x, x);
    at.set(block.applied_y, y);
  });
  now.kick(change_x, change_y);
}

struct OfIsland {
  Floats scale;
  Floats spring;
};

template <bool has_friction>
bool solve_all(const Substepping& cohort, const Blocks& blocks) {
  const BodyPointers bodies = cohort.bodies;
  const float substep = cohort.duration;
  std::uint64_t impacts = 0;
  for (Block* block = blocks.first; block != blocks.end; ++block) {
    const bool is_one = blocks.are_of_one_island;
    const OfIsland first{Floats(bodies.scale[block->b[0]]), Floats(bodies.spring[block->b[0]])};
    solve_block<has_friction>(bodies, substep, *block, [&](Batch at) {
      return is_one ? first
                    : OfIsland{lanes::collect<Floats>(at.pick(block->b, bodies.scale)),
                               lanes::collect<Floats>(at.pick(block->b, bodies.spring))};
    });
    impacts |= block->impacts;
  }
  return impacts != 0;
}

CAROM_FLATTEN bool solve(const Substepping& cohort, const Blocks& blocks) {
  return cohort.bodies.surface_speeds == nullptr ? solve_all<false>(cohort, blocks)
                                                 : solve_all<true>(cohort, blocks);
}

CAROM_FLATTEN void measure(const Substepping& shared, const Blocks& blocks) {
  const Substepping cohort = shared;
  for (Block* block = blocks.first; block != blocks.end; ++block) measure_block(cohort, *block);
}

CAROM_FLATTEN float undo_overlap(const Substepping& shared, const Blocks& blocks, bool is_first) {
  const Substepping cohort = shared;
  Floats deepest(0.0F);
  for (Block* block = blocks.first; block != blocks.end; ++block) {
    if (!is_first || block->overlaps != 0)
      deepest = lanes::max(deepest, undo_overlap_in(cohort, *block));
  }
  return lanes::fold(deepest, lanes::max<float>);
}

/// Calls `visit(body, x, y, vx, vy)` with the motions of whole batches, and then of single bodies.
template <bool changes_them, class Visit>
void for_each_motion(Motion* motions, Range bodies, const Visit& visit) {
  std::uint32_t body = bodies.begin;
  for (; body + width <= bodies.end; body += width) {
    const auto at = [own = motions + body](std::uint32_t lane) { return &own[lane].x; };
    lanes::Quad motion = lanes::load_quads(at);
    visit(body, motion.first, motion.second, motion.third, motion.fourth);
    if constexpr (changes_them) lanes::store_quads(at, motion);
  }
  for (; body < bodies.end; ++body) {
    Motion& motion = motions[body];
    visit(body, motion.x, motion.y, motion.vx, motion.vy);
  }
}

CAROM_FLATTEN void kick(const Substepping& cohort, Range range) {
  const BodyPointers bodies = cohort.bodies;
  const float fall_x = cohort.physics.x.gravity * cohort.duration;
  const float fall_y = cohort.physics.y.gravity * cohort.duration;
  for_each_motion<true>(
      bodies.motions, range, [&]<class F>(std::uint32_t body, F& /*x*/, F& /*y*/, F& vx, F& vy) {
        const F scale = load<F>(bodies.scale + body);
        const auto kicked = [&](F free, float* carry) {
          const F last = load<F>(carry + body);
          lanes::store(carry + body, free);
          return free + last * scale;
        };
        vx = kicked(vx + F(fall_x), bodies.carry_x);
        vy = kicked(vy + F(fall_y), bodies.carry_y);
        if (bodies.surface_speeds == nullptr) return;
        lanes::store(bodies.surface_speeds + body,
                     kicked(load<F>(bodies.surface_speeds + body), bodies.carry_surface));
      });
}

CAROM_FLATTEN std::uint32_t find_displaced(const Substepping& cohort, Range range,
                                           std::uint32_t* found) {
  const BodyPointers bodies = cohort.bodies;
  const float substep = cohort.duration;
  std::uint32_t count = 0;
  for_each_motion<false>(
      bodies.motions, range, [&]<class F>(std::uint32_t body, F& x, F& y, F& vx, F& vy) {
        const F out_x = (x + vx * F(substep)) - load<F>(bodies.skin_x + body);
        const F out_y = (y + vy * F(substep)) - load<F>(bodies.skin_y + body);
        const F skin = load<F>(bodies.skin_radius + body);
        lanes::for_each_bit(lanes::bits(out_x * out_x + out_y * out_y >= skin * skin),
                            [&](std::uint32_t lane) { found[count++] = body + lane; });
      });
  return count;
}

CAROM_FLATTEN void drift(const Substepping& cohort, Range range, float time, WarmStartTerms terms) {
  const BodyPointers bodies = cohort.bodies;
  const float fall_x = cohort.physics.x.gravity * cohort.duration;
  const float fall_y = cohort.physics.y.gravity * cohort.duration;
  for_each_motion<true>(bodies.motions, range,
                        [&]<class F>(std::uint32_t body, F& x, F& y, F& vx, F& vy) {
                          const auto added = [&](F speed, float* carry) {
                            const F change = speed - load<F>(carry + body);
                            lanes::store(carry + body, change);
                            return change;
                          };
                          x = x + vx * F(time);
                          y = y + vy * F(time);
                          const F by_x = added(vx, bodies.carry_x);
                          const F by_y = added(vy, bodies.carry_y);
                          F along = by_x * (vx + F(fall_x)) + by_y * (vy + F(fall_y));
                          F square = by_x * by_x + by_y * by_y;
                          if (bodies.surface_speeds != nullptr) {
                            const F speed = load<F>(bodies.surface_speeds + body);
                            const F by_turn = added(speed, bodies.carry_surface);
                            along = along + by_turn * speed * F(0.5F);
                            square = square + by_turn * by_turn * F(0.5F);
                          }
                          const F weight = load<F>(bodies.weight + body);
                          lanes::store(terms.along + (body - range.begin), along * weight);
                          lanes::store(terms.square + (body - range.begin), square * weight);
                        });
}

CAROM_FLATTEN float sum(const float* values, std::uint32_t count) {
  constexpr std::uint32_t stretch = Block::widest_batch;
  float total = 0;
  std::uint32_t at = 0;
  if (count >= stretch) {
    Floats sums[stretch / width];
    for (Floats& one : sums) one = Floats(0.0F);
    for (; at + stretch <= count; at += stretch) {
      for (std::uint32_t batch = 0; batch < stretch / width; ++batch)
        sums[batch] = sums[batch] + load<Floats>(values + at + std::size_t{batch} * width);
    }
    float each[stretch];
    for (std::size_t batch = 0; batch < stretch / width; ++batch)
      lanes::store(each + batch * width, sums[batch]);
    for (const float one : each) total += one;
  }
  for (; at < count; ++at) total += values[at];
  return total;
}

CAROM_FLATTEN void tally(const Block& block, float duration, Tallied& tallied) {
  const Floats none(0.0F);
  Column virials;
  for_each_batch(block, [&](Batch at) {
    const Floats all = at(block.normal_sum);
    at.set(tallied.strains, lanes::divide(all * Floats(1 / duration), at(block.radius)));
    at.set(virials, all * at(block.share_b) * at(block.touch) * at(block.mass));
    tallied.bore |= at.bits(all > none);
    tallied.bear |= at.bits(at(block.normal) > none);
  });
  tallied.virial = lanes::sum(virials, block.count);
}

constexpr ContactKernels table{measure,        undo_overlap, kick, solve,
                               find_displaced, drift,        sum,  tally};

}  // namespace

template <>
const ContactKernels& compiled_kernels<ContactKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
