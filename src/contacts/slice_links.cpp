#include "contacts/slice_links.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "contacts/formulas.hpp"
#include "grid/period.hpp"

namespace carom::detail {
namespace {

constexpr float no_limit = std::numeric_limits<float>::infinity();

/// From now on, the link in that lane gives no impulse.
void open_lane(LinkBlock& block, std::uint32_t lane) {
  block.low[lane] = -no_limit;
  block.high[lane] = block.strength[lane] = block.yielding[lane] = no_limit;
}

Vec2 offset_at(const BodyPointers& bodies, const LinkBlock& block, std::uint32_t lane) {
  const Motion& a = bodies.motions[block.a[lane]];
  const Motion& b = bodies.motions[block.b[lane]];
  return {block.offset_x[lane] + (b.x - a.x), block.offset_y[lane] + (b.y - a.y)};
}

float size_of_offset(Vec2 offset) { return std::sqrt(offset.x * offset.x + offset.y * offset.y); }

float least_radius_at(const BodyPointers& bodies, const LinkBlock& block, std::uint32_t lane) {
  return std::min(bodies.starts[block.a[lane]].radius, bodies.starts[block.b[lane]].radius);
}

/// The force, in true time, that goes with an impulse of 1 in each substep.
double unit_force_at(const Substepping& cohort, const LinkBlock& block, std::uint32_t lane) {
  return double{block.reduced[lane]} * double{cohort.bodies.starts[block.b[lane]].mass} /
         (double{cohort.duration} * double{cohort.physics.force_gain});
}

double virial_at(const BodyPointers& bodies, const LinkBlock& block, std::uint32_t lane) {
  return double{block.virial[lane] * block.reduced[lane]} *
         double{bodies.starts[block.b[lane]].mass};
}

float within_range(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -largest, largest));
}

}  // namespace

void SliceLinks::clear() {
  for (Group* const group : {&rigid_, &springs_}) {
    group->pairs.clear();
    group->entries.clear();
    group->blocks.clear();
  }
}

void SliceLinks::add(Pair bodies, std::uint32_t entry, bool is_rigid) {
  Group& group = is_rigid ? rigid_ : springs_;
  group.pairs.push_back(bodies);
  group.entries.push_back(entry);
}

void SliceLinks::take(SliceLinks& other) {
  for (const Group* const group : {&other.rigid_, &other.springs_}) {
    for (std::size_t at = 0; at < group->pairs.size(); ++at)
      add(group->pairs[at], group->entries[at], group == &other.rigid_);
  }
  other.clear();
}

void SliceLinks::prepare(const Setting& setting, FunctionRef<float(std::uint32_t)> softness_of,
                         Colouring& colouring, std::uint32_t blank, std::uint32_t* taken) {
  setting_ = setting;
  for (Group* const group : {&rigid_, &springs_}) {
    if (group->pairs.empty()) continue;
    group->first_of_hubs = colouring.fill_blocks(group->pairs, blank, taken, group->blocks);
    for (LinkBlock& block : group->blocks) {
      block.may_break = false;
      block.broken = block.too_far = 0;
      for (std::uint32_t lane = 0; lane < block.count || lane % Block::widest_batch != 0; ++lane) {
        for (float* const column :
             {block.offset_x, block.offset_y, block.normal, block.normal_sum, block.virial,
              block.share_a, block.share_b, block.reduced, block.applied_x, block.applied_y,
              block.stiffness, block.damping})
          column[lane] = 0;
        open_lane(block, lane);
        if (lane >= block.count) continue;
        block.entry[lane] = group->entries[block.entry[lane]];
        measure(block, lane, softness_of);
      }
    }
  }
}

void SliceLinks::measure(LinkBlock& block, std::uint32_t lane,
                         FunctionRef<float(std::uint32_t)> softness_of) {
  const Substepping& cohort = *setting_.cohort;
  const BodyPointers& bodies = cohort.bodies;
  const StoredLink& link = entry_at(block, lane).link;
  const Start& a = bodies.starts[block.a[lane]];
  const Start& b = bodies.starts[block.b[lane]];

  Vec2 offset = nearest_image({b.x - a.x, b.y - a.y}, cohort.physics.period());
  // On one spot, any direction will do.
  if (offset == Vec2{}) offset.x = least_radius_at(bodies, block, lane) * 0x1p-16F;
  block.offset_x[lane] = offset.x;
  block.offset_y[lane] = offset.y;
  const auto moves = [&](std::uint32_t body) { return bodies.is_pinned(body) ? 0.0F : 1.0F; };
  const Shares shares(a.mass, moves(block.a[lane]), b.mass, moves(block.b[lane]));
  block.share_a[lane] = shares.a;
  block.share_b[lane] = shares.b;
  block.reduced[lane] = shares.reduced_b;
  if (link.is_rigid() && shares.a + shares.b == 0) return;

  const double unit_force = unit_force_at(cohort, block, lane);
  if (link.min_length > 0) block.low[lane] = link.min_length;
  block.high[lane] = link.max_length;
  if (link.break_force != StoredLink::none) {
    block.may_break = true;
    block.strength[lane] = within_range(double{link.break_force} / unit_force);
  }
  if (link.is_rigid()) {
    block.normal[lane] = within_range(-double{link.force} / unit_force);
    warm_up(block, lane);
    return;
  }
  const double softness = softness_of(block.a[lane]);
  block.stiffness[lane] =
      within_range(double{std::max(0.0F, link.stiffness)} * softness * softness / unit_force);
  block.damping[lane] = within_range(double{std::max(0.0F, link.damping)} * softness /
                                     double{cohort.physics.pace} / unit_force);
}

/// How far a rigid link is beyond its lengths, and beyond what its force explains. Negative if it
/// is too short.
float SliceLinks::excess_of(const LinkBlock& block, std::uint32_t lane, float distance) const {
  const Substepping& cohort = *setting_.cohort;
  const LinkList::Entry& entry = entry_at(block, lane);
  const float by_force = explained(cohort, std::abs(block.normal[lane]) * link_softness,
                                   cohort.bodies.firmness[block.b[lane]].stiffness_time);
  return distance -
         std::clamp(distance, entry.link.min_length - by_force, entry.link.max_length + by_force);
}

void SliceLinks::warm_up(LinkBlock& block, std::uint32_t lane) {
  const Substepping& cohort = *setting_.cohort;
  const BodyPointers& bodies = cohort.bodies;
  const Vec2 offset{block.offset_x[lane], block.offset_y[lane]};
  const float distance = size_of_offset(offset);
  const float excess = excess_of(block, lane, distance);
  // A rod keeps its one length.
  if (excess > 0 || entry_at(block, lane).link.is_rod()) block.high[lane] += excess;
  if (excess < 0 || entry_at(block, lane).link.is_rod()) block.low[lane] += excess;
  if (std::abs(excess) > least_excess * least_radius_at(bodies, block, lane))
    block.too_far |= std::uint64_t{1} << lane;

  Motion& a = bodies.motions[block.a[lane]];
  Motion& b = bodies.motions[block.b[lane]];
  const Vec2 normal = offset / distance;
  const float sliding = (b.y - a.y) * normal.x - (b.x - a.x) * normal.y;
  bodies.work[block.b[lane]] -=
      block.reduced[lane] * block.normal[lane] * swerve_of(sliding, distance, cohort.duration);
  if (std::abs(block.normal[lane]) > block.strength[lane] * (1 - 0x1p-16F)) {
    const float parting = (b.x - a.x) * normal.x + (b.y - a.y) * normal.y;
    block.yielding[lane] = block.normal[lane] < 0 ? parting : -parting;
  }
  const float x = block.applied_x[lane] = normal.x * block.normal[lane];
  const float y = block.applied_y[lane] = normal.y * block.normal[lane];
  a.vx -= x * block.share_a[lane];
  a.vy -= y * block.share_a[lane];
  b.vx += x * block.share_b[lane];
  b.vy += y * block.share_b[lane];
}

void SliceLinks::solve_rigid() {
  if (!rigid_.blocks.empty() &&
      setting_.kernel->solve_links(*setting_.cohort, blocks_of(rigid_), rigid_.first_of_hubs))
    note_broken(rigid_);
}

void SliceLinks::kick_springs(float share_of_substep) {
  if (has_springs() &&
      setting_.kernel->kick_springs(*setting_.cohort, blocks_of(springs_), share_of_substep))
    note_broken(springs_);
}

void SliceLinks::note_broken(Group& group) {
  for (LinkBlock& block : group.blocks) {
    lanes::for_each_bit(std::exchange(block.broken, 0), [&](std::uint32_t lane) {
      setting_.list->state(entry_at(block, lane)).fate = LinkList::Fate::broken;
      open_lane(block, lane);
      // Its last impulse will not come again, so the bodies do not carry that on.
      const BodyPointers& bodies = setting_.cohort->bodies;
      const Vec2 last{std::exchange(block.applied_x[lane], 0),
                      std::exchange(block.applied_y[lane], 0)};
      block.normal[lane] = 0;
      for (const auto& [body, share] : {std::pair(block.a[lane], -block.share_a[lane]),
                                        std::pair(block.b[lane], block.share_b[lane])}) {
        bodies.carry_x[body] += last.x * share;
        bodies.carry_y[body] += last.y * share;
      }
    });
  }
}

void SliceLinks::let_go() {
  for (Group* const group : {&rigid_, &springs_}) {
    for (LinkBlock& block : group->blocks) {
      for (std::uint32_t lane = 0; lane < block.count; ++lane) {
        if (!setting_.list->is_whole(entry_at(block, lane))) open_lane(block, lane);
      }
    }
  }
}

void SliceLinks::add_impulses(float* impulses) const {
  for (const LinkBlock& block : rigid_.blocks) {
    for (std::uint32_t lane = 0; lane < block.count; ++lane)
      impulses[block.b[lane]] += std::abs(block.normal[lane]) * block.reduced[lane];
  }
}

float SliceLinks::undo_overlap(bool is_first) {
  float deepest = 0;
  for (const LinkBlock& block : rigid_.blocks) {
    const BodyPointers& bodies = setting_.cohort->bodies;
    const std::uint64_t all = ~std::uint64_t{0} >> (LinkBlock::size - block.count);
    lanes::for_each_bit(is_first ? block.too_far : all, [&](std::uint32_t lane) {
      if (block.high[lane] == no_limit) return;
      const Vec2 offset = offset_at(bodies, block, lane);
      const float distance = size_of_offset(offset);
      const float excess = excess_of(block, lane, distance);
      deepest = std::max(deepest, std::abs(excess) / least_radius_at(bodies, block, lane));
      if (excess == 0 || distance == 0) return;
      const auto shift = [&](std::uint32_t body, float share) {
        bodies.motions[body].x += offset.x * (share * easing * excess / distance);
        bodies.motions[body].y += offset.y * (share * easing * excess / distance);
      };
      shift(block.a[lane], block.share_a[lane]);
      shift(block.b[lane], -block.share_b[lane]);
    });
  }
  return deepest;
}

void SliceLinks::for_each_virial(FunctionRef<void(Pair, const Virial&)> visit) const {
  for (const Group* const group : {&rigid_, &springs_}) {
    for (const LinkBlock& block : group->blocks) {
      const BodyPointers& bodies = setting_.cohort->bodies;
      for (std::uint32_t lane = 0; lane < block.count; ++lane) {
        const Vec2 offset = offset_at(bodies, block, lane);
        visit({block.a[lane], block.b[lane]},
              virial_between<double>(offset.x, offset.y, virial_at(bodies, block, lane), 0));
      }
    }
  }
}

double SliceLinks::remember(float duration, Gathered* gathered, ContactMemory& next) {
  double virial = 0;
  for (const Group* const group : {&rigid_, &springs_}) {
    for (const LinkBlock& block : group->blocks) {
      const Substepping& cohort = *setting_.cohort;
      for (std::uint32_t lane = 0; lane < block.count; ++lane) {
        const LinkList::Entry& entry = entry_at(block, lane);
        const std::uint32_t b = block.b[lane];
        const float distance = size_of_offset({block.offset_x[lane], block.offset_y[lane]});
        virial += virial_at(cohort.bodies, block, lane);
        if (!setting_.list->is_whole(entry)) continue;

        setting_.list->state(entry).force =
            within_range(0 - double{block.normal[lane]} * unit_force_at(cohort, block, lane));
        const float force = block.normal[lane] / cohort.duration;
        next.disks[block.a[lane]].load += std::abs(force) * block.share_a[lane];
        next.disks[b].load += std::abs(force) * block.share_b[lane];
        next.disks[b].virial += force * block.reduced[lane] * distance;
        if (group == &springs_) continue;

        const float half_length =
            std::max(distance / 2, least_radius_at(cohort.bodies, block, lane));
        const float strain = std::abs(block.normal_sum[lane]) / duration / half_length;
        gathered[b].strain = std::max(gathered[b].strain, strain);
        gathered[b].link_strains += strain;
        gathered[b].link_squares += strain * strain;
      }
    }
  }
  return virial;
}

}  // namespace carom::detail
