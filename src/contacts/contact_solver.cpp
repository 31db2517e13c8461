// The substeps, and what they tell the event loop.

#include "contacts/contact_solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "contacts/formulas.hpp"
#include "platform/lanes.hpp"
#include "response/rule.hpp"

namespace carom::detail {

using geometry::narrowed;
using geometry::widened;

namespace {

/// `WarmStartSums::allowance` goes by the forces, which change little in this many substeps.
constexpr std::uint32_t substeps_per_allowance = 24;

WarmStartTerms terms_of(Slice& slice) {
  const auto column = [&](std::size_t number) {
    return slice.terms.data() + number * slice.bodies.size();
  };
  return {column(0), column(1), column(2), column(3)};
}

}  // namespace

void ContactSolver::run(Impacts& impacts, const std::uint8_t* marks, bool has_free_disks) {
  impacts.join(*this, marks, has_free_disks);
  const std::span<Cohort> cohorts = slices_.cohorts();
  const auto next_time = [&](const Cohort& cohort) {
    return cohort.begun > cohort.substeps ? HUGE_VALF : substep_by_cohort[cohort.number].until;
  };
  while (true) {
    Cohort& cohort = *std::ranges::min_element(cohorts, {}, next_time);
    if (cohort.begun > cohort.substeps) return;
    if (cohort.begun > 0) {
      const std::span<const HitDisk> all = impacts.end_substep(cohort.number, next_time(cohort));
      for (std::size_t at = 0; !links_->empty() && at < all.size(); ++at)
        list_tugs(cohort, all[at], motion_of(cohort, all[at]));
      for (const HitDisk& disk : all) adopt(cohort, disk);
      apply_tugs(cohort);
      if (std::exchange(has_removed_, false)) release_removed(cohort);
    }
    if (++cohort.begun > cohort.substeps) continue;
    begin_substep(cohort);
    impacts.begin_substep(cohort.number, handover_);
  }
}

void ContactSolver::begin_substep(Cohort& cohort) {
  const auto time_of = [&](std::uint32_t substeps) {
    return static_cast<float>(double{part_->duration} * substeps / cohort.substeps);
  };
  substep_by_cohort[cohort.number] = {time_of(cohort.begun - 1), time_of(cohort.begun)};
  if (cohort.begun % substeps_per_allowance == 0) renew_allowance(cohort);
  cohort.substepping.swerves_ahead = cohort.begun < cohort.substeps ? 3 : 1;
  if (cohort.has_springs) {
    kick_springs(cohort, cohort.begun == 1 ? 0.5F : 1);
    slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
      kernel_->renew_terms(cohort.substepping, slice.bodies, terms_of(slice));
      add_up_terms(cohort, slice);
    });
  }
  cohort.substepping.drifted = 1;
  scale_warm_start(cohort);
  slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
    for (Piece& piece : slices_.pieces(slice.pieces)) {
      if (std::exchange(piece.scale, scales_[piece.island]) != scales_[piece.island])
        std::fill_n(all_.scale + piece.bodies.begin, piece.bodies.size(), piece.scale);
    }
    kernel_->kick(cohort.substepping, slice.bodies);
    slice.has_impacts = kernel_->solve(cohort.substepping, slice.blocks());
    slice.links.solve_rigid();
  });
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) { end_kicks(cohort, slice); });

  handover_.clear();
  slices_.visit(cohort, [&](Slice& slice) {
    if (slice.has_impacts) collect_impacts(slice);
    for (const std::uint32_t row : slice.handover.displaced) handover_.displaced.push_back(row);
    for (const std::uint32_t row : slice.handover.at_obstacles)
      handover_.at_obstacles.push_back(row);
  });
}

void ContactSolver::renew_allowance(const Cohort& cohort) {
  slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
    std::fill_n(impulses_.data() + slice.bodies.begin, slice.bodies.size(), 0.0F);
    for (const Block& block : slice.storage) {
      for (std::uint32_t lane = 0; lane < block.count; ++lane)
        impulses_[block.b[lane]] += block.normal[lane] * block.reduced[lane];
    }
    slice.links.add_impulses(impulses_.data());
  });
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) { set_allowance(slice); });
}

void ContactSolver::set_allowance(Slice& slice) {
  for (Piece& piece : slices_.pieces(slice.pieces)) {
    for (std::uint32_t body = piece.bodies.begin; body < piece.bodies.end; ++body)
      impulses_[body] *= all_.weight[body];
    piece.sums.allowance =
        double{kernel_->sum(&impulses_[piece.bodies.begin], piece.bodies.size())} *
        double{islands_.all()[piece.island].parting_speed};
  }
}

WarmStartSums ContactSolver::sums_of(const Island& island) {
  WarmStartSums sums;
  for (const Piece& piece : slices_.pieces(island.pieces)) sums += piece.sums;
  return sums;
}

void ContactSolver::scale_warm_start(const Cohort& cohort) {
  for (std::uint32_t number = cohort.islands.begin; number < cohort.islands.end; ++number) {
    Island& island = islands_.all()[number];
    const WarmStartSums sums = sums_of(island);
    scales_[number] = scale_of_warm_start(sums);
    if (all_.surface_speeds != nullptr)
      note_rise(island, speed_of_rise(sums, island.census.weights()));
  }
}

void ContactSolver::kick_springs(const Cohort& cohort, float share_of_substep) {
  slices_.for_each(stage_.executor, cohort,
                   [&](Slice& slice) { slice.links.kick_springs(share_of_substep); });
}

void ContactSolver::end_kicks(const Cohort& cohort, Slice& slice) {
  const float now = substep_by_cohort[cohort.number].since;
  const float substep = cohort.substepping.duration;
  slice.handover.clear();
  slice.heap.hold_up(cohort.substepping);
  for (StaticContacts::Holder& holder : slice.statics.holders())
    holder.unfelt_rise = island_of(holder.body).unfelt_rise;
  slice.statics.solve(now, slice.handover.at_obstacles);
  slice.anchored.hold(cohort.substepping);

  const auto renew_skin = [&](std::uint32_t body) {
    const Motion& motion = all_.motions[body];
    const float radius = all_.starts[body].radius;
    const Vec2 velocity{motion.vx, motion.vy};
    Ball skin = skin_for(velocity, radius, part_->duration - now);
    const Vec2 half_way = velocity * (substep / 2);
    if (length(half_way) > skin.radius / 2)
      skin = {half_way.x, half_way.y, 1.5F * length(half_way)};
    all_.skin_x[body] = motion.x + skin.x;
    all_.skin_y[body] = motion.y + skin.y;
    all_.skin_radius[body] = skin.radius + skin_slack * radius;
  };
  const std::uint32_t count =
      kernel_->find_displaced(cohort.substepping, slice.bodies, slice.found.data());
  for (const std::uint32_t body : std::span(slice.found).first(count)) {
    renew_skin(body);
    if (slice.statics.solve_displaced(body, now, slice.handover.at_obstacles)) renew_skin(body);
    slice.handover.displaced.push_back(all_.rows[body]);
  }
  for (const std::uint32_t row : slice.fragile) {
    slice.handover.displaced.push_back(row);
    slice.handover.at_obstacles.push_back(row);
  }
  drift(cohort, slice, substep);
}

void ContactSolver::drift(const Cohort& cohort, Slice& slice, float time) {
  kernel_->drift(cohort.substepping, slice.bodies, time, terms_of(slice));
  add_up_terms(cohort, slice);
}

void ContactSolver::add_up_terms(const Cohort& cohort, Slice& slice) {
  using geometry::dot;
  const WarmStartTerms terms = terms_of(slice);
  // Where all bodies fall alike, only walls, obstacles, heaps and anchors add anything to what is
  // borne.
  const bool is_varied = part_->physics.is_varied;
  const Vec2d fall =
      is_varied ? Vec2d{} : widened(part_->physics.gravity() * cohort.substepping.duration);
  for (Piece& piece : slices_.pieces(slice.pieces)) {
    const auto sum = [&](const float* column) {
      return kernel_->sum(column + (piece.bodies.begin - slice.bodies.begin), piece.bodies.size());
    };
    const Island& island = islands_.all()[piece.island];
    const double weights = piece.bodies.begin == island.bodies.begin ? island.census.weights() : 0;
    piece.sums.along = sum(terms.along);
    piece.sums.square = sum(terms.square);
    piece.sums.of_statics = 0;
    piece.sums.bearing = is_varied ? sum(terms.bearing) : 0;
    piece.sums.pulls = is_varied ? sum(terms.pulls) : weights * dot(fall, fall);
  }
  for (const HeapedBodies::One& one : slice.heap.all()) {
    slices_.piece(records_[one.body].piece).sums.bearing +=
        dot(widened(one.down), fall) * double{one.impulse * all_.weight[one.body]};
  }
  for (const AnchoredBodies::One& one : slice.anchored.all()) {
    slices_.piece(records_[one.body].piece).sums.bearing -=
        dot(widened(one.impulse), fall) * double{all_.weight[one.body]};
  }
  for (const StaticContacts::Holder& holder : slice.statics.holders()) {
    WarmStartSums& sums = slices_.piece(records_[holder.body].piece).sums;
    sums.along -= holder.work * double{all_.weight[holder.body]};
    sums.bearing -= dot(holder.impulse, fall) * double{all_.weight[holder.body]};
    if (all_.surface_speeds == nullptr) continue;
    const Motion& motion = all_.motions[holder.body];
    sums.of_statics += (dot(holder.impulse, {motion.vx, motion.vy}) +
                        holder.turn * double{all_.surface_speeds[holder.body]} / 2 - holder.work) *
                       double{all_.weight[holder.body]};
  }
}

void ContactSolver::collect_impacts(Slice& slice) {
  for (Block& block : slice.storage) {
    lanes::for_each_bit(block.impacts, [&](std::uint32_t lane) {
      const std::uint32_t a = block.a[lane];
      const std::uint32_t b = block.b[lane];
      handover_.pairs.push_back(
          {std::min(all_.rows[a], all_.rows[b]), std::max(all_.rows[a], all_.rows[b])});
      if ((all_.is_collapsing[a] | all_.is_collapsing[b]) != 0) {
        block.slowest_impact[lane] = std::max(
            block.slowest_impact[lane], all_.firmness[b].fastest_contact * block.radius[lane]);
      }
    });
  }
}

Motion ContactSolver::motion_of(const Cohort& cohort, const HitDisk& disk) const {
  const std::uint32_t body = bodies_.of_row(disk.row);
  if (all_.is_pinned(body)) return {};
  const Start& start = all_.starts[body];
  const Vec2 moved = narrowed(disk.position - Vec2d{start.x, start.y});
  const Vec2 velocity = narrowed(disk.velocity - widened(part_->physics.gravity()) *
                                                     double{cohort.substepping.duration / 2});
  return {moved.x, moved.y, velocity.x, velocity.y};
}

/// Takes over a body as the event loop has left it.
void ContactSolver::adopt(const Cohort& cohort, const HitDisk& disk) {
  const std::uint32_t body = bodies_.of_row(disk.row);
  change_motion(cohort, body, motion_of(cohort, disk));
  if (all_.surface_speeds != nullptr && all_.turns(body) != 0) {
    const float speed = disk.spin * all_.starts[body].radius;
    const float along =
        all_.carry_surface[body] * (speed - std::exchange(all_.surface_speeds[body], speed)) / 2;
    if (cohort.begun < cohort.substeps)
      slices_.piece(records_[body].piece).sums.along += double{along * all_.weight[body]};
  }
  all_.skin_radius[body] = 0;
  records_[body].last_hit_in = static_cast<std::uint16_t>(cohort.begun);
  if (disk.is_collapsing) all_.is_collapsing[body] = 1;
  if (disk.is_removed)
    has_removed_ = records_[body].is_removed = records_[body].is_disturbed = true;
}

/// A body that a sink has removed stays until the part ends, but must touch no other.
void ContactSolver::release_removed(const Cohort& cohort) {
  slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
    for (Block& block : slice.storage) {
      for (std::uint32_t lane = 0; lane < block.count; ++lane) {
        if (!records_[block.a[lane]].is_removed && !records_[block.b[lane]].is_removed) continue;
        block.touch[lane] = block.radius[lane] * 0x1p-10F;
        block.rest[lane] = block.radius[lane] * -0x1p10F;
      }
    }
  });
}

/// For an impact, between two substeps.
void ContactSolver::change_motion(const Cohort& cohort, std::uint32_t body, const Motion& motion) {
  const Vec2 change{motion.vx - all_.motions[body].vx, motion.vy - all_.motions[body].vy};
  all_.motions[body] = motion;
  // After the last substep, the sum is to tell what the contacts did.
  if (cohort.begun < cohort.substeps) {
    slices_.piece(records_[body].piece).sums.along +=
        double{(all_.carry_x[body] * change.x + all_.carry_y[body] * change.y) * all_.weight[body]};
  }
  if (all_.slowing == nullptr) return;
  all_.drag_x.last_speed[body] += change.x;
  all_.drag_y.last_speed[body] += change.y;
  all_.fall_x[body] -= all_.slowing[body] * change.x;
  all_.fall_y[body] -= all_.slowing[body] * change.y;
}

/// The parabola through both ends of the substep. The body is already at the second.
Path ContactSolver::path_of(std::uint32_t row) const {
  const std::uint32_t body = bodies_.of_row(row);
  const Start& start = all_.starts[body];
  const Substep substep = substep_of(row);
  const double since = substep.since;
  const double until = substep.until;
  const Vec2d gravity = widened(part_->physics.gravity());
  const Vec2d mean{all_.motions[body].vx, all_.motions[body].vy};
  const Vec2 origin = narrowed(all_.centre(body) - mean * until + gravity * (since * until / 2));
  const Vec2 velocity = narrowed(mean - gravity * ((since + until) / 2));
  const float spin = all_.surface_speeds != nullptr ? all_.surface_speeds[body] / start.radius : 0;
  return {origin.x,     origin.y,   velocity.x,    velocity.y,
          start.radius, start.mass, substep.since, spin};
}

/// Swept bounds leave out gravity, so in them a body that stays where it is rises.
Ball ContactSolver::bound_of(std::uint32_t row) const {
  const std::uint32_t body = bodies_.of_row(row);
  const Start& start = all_.starts[body];
  const Vec2 half_fall = part_->physics.gravity() * (part_->duration * part_->duration / 4);
  const Vec2 centre = Vec2{start.x + all_.skin_x[body], start.y + all_.skin_y[body]} - half_fall;
  const float radius = start.radius + all_.skin_radius[body] +
                       1.5F * (std::abs(half_fall.x) + std::abs(half_fall.y)) +
                       static_cast<float>(slack_at(widened(centre), start.radius));
  return {centre.x, centre.y, std::min(radius, 2 * part_->largest_bound)};
}

bool ContactSolver::are_listed(Pair rows) const {
  if (!links_->empty()) {
    const auto is_fragile = [&](std::uint32_t row) {
      return (*stage_.kinds)[around_.disks.tag_of(row)].removed_on_hit;
    };
    if (links_->joins(rows)) return true;
    if (is_fragile(rows.a) || is_fragile(rows.b)) return false;
  }
  return list_.has(
      {islands_.entry_of(bodies_.of_row(rows.a)), islands_.entry_of(bodies_.of_row(rows.b))});
}

bool ContactSolver::takes(const ListedHit& hit) const {
  // As an impact, the hit of a pair that overlaps deeply or is joined would recur without end. If
  // it is elastic, the pair still bounces as the next substep begins.
  if (hit.overlap > deep_overlap || links_->joins(hit.rows)) return true;
  const std::uint32_t a = bodies_.of_row(hit.rows.a);
  const std::uint32_t b = bodies_.of_row(hit.rows.b);
  const float radius = std::min(all_.starts[a].radius, all_.starts[b].radius);
  const float fastest = all_.firmness[a].fastest_contact * radius;
  if ((hit.is_collapsing || takes_every_hit(fastest)) && !hit.is_elastic)
    return hit.approach <= fastest;

  const Substepping& cohort = slices_.cohorts()[cohort_of(hit.rows.a)].substepping;
  const auto burden_of = [&](std::uint32_t body) {
    return Burden<float>{cohort.pull_of(body).x, cohort.pull_of(body).y, all_.firmness[body].load};
  };
  const Burden<float> on_a = burden_of(a);
  const Burden<float> on_b = burden_of(b);
  const float pressing = pressing_between(hit.normal.x, hit.normal.y, on_a, on_b, false);
  return hit.approach <=
         slowest_impact(pressing, hit.restitution, std::max(cohort.drag_of(a), cohort.drag_of(b)),
                        hit.were_touching && std::min(on_a.load, on_b.load) > 0, radius, fastest);
}

}  // namespace carom::detail
