// What the contact solver does before the first substep.

#include <algorithm>
#include <utility>

#include "contacts/contact_solver.hpp"
#include "contacts/warm_start.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {

void ContactSolver::begin(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
                          Columns& disks, const ExpectedVelocities& velocities, LinkList& links,
                          const Anchors& anchors, const MemoryIndex& last, std::uint32_t most) {
  stage_ = stage;
  stage_.executor = stage.executor.sized_for(rows.size());
  part_ = &part;
  links_ = &links;
  anchors_ = &anchors;
  tugs_.clear();
  tug_virials_.clear();
  kernel_ = &kernels<ContactKernels>(stage.executor.simd());
  around_ = {&stage_, &part, walls_of(part.physics), disks.pointers()};

  list_.build(stage_, part, rows, disks, velocities, links, anchors);
  islands_.find(stage_.executor, part, list_, disks, velocities, links, last, most);
  list_.drop_pairs_among(stage_.executor, anchors, disks);
  slices_.cut(islands_.all());
  bodies_.resize(list_.size(), slices_.size(), part.physics, disks);
  all_ = bodies_.pointers();
  slices_.deal(stage_.executor, list_, links, islands_, bodies_);
  records_.resize(list_.size());
  cohort_by_row.resize(disks.size());
  substep_by_cohort.assign(slices_.cohorts().size(), {});
  colours_.resize(list_.size());
  impulses_.resize(list_.size());
  scales_.resize(islands_.all().size());

  const auto softness_of = [&](std::uint32_t body) { return island_of(body).softness; };
  for (Cohort& cohort : slices_.cohorts()) {
    cohort.substepping = {part.physics, all_, part.duration / static_cast<float>(cohort.substeps),
                          part.duration};
    slices_.for_each_own(stage_.executor, cohort,
                         [&](Slice& slice) { load(cohort, slice, disks, last); });
    slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
      slice.colouring.fill_blocks(slice.pairs, all_, slice.blank, colours_.data(), slice.storage);
      load_warm_start(all_, last.memory(), part.physics.is_held(), slice);
      kernel_->measure(cohort.substepping, slice.blocks());
      slice.links.prepare({kernel_, &cohort.substepping, &links, slice.is_of_one_island},
                          softness_of, slice.colouring, slice.blank, colours_.data());
    });
    slices_.for_each_own(stage_.executor, cohort,
                         [&](Slice& slice) { warm_up(cohort, slice, last); });
  }
}

void ContactSolver::load(const Cohort& cohort, Slice& slice, const Columns& disks,
                         const MemoryIndex& last) {
  slice.heap.clear();
  slice.anchored.clear();
  slice.fragile.clear();
  for (std::uint32_t number = slice.pieces.begin; number < slice.pieces.end; ++number) {
    const Piece& piece = slices_.piece(number);
    bodies_.load(piece.bodies, islands_.all()[piece.island], *part_, islands_, list_, disks, last);
    start_records(cohort, slice, number, last);
  }
  for (std::uint32_t body = slice.bodies.begin; !anchors_->empty() && body < slice.bodies.end;
       ++body) {
    if (anchors_->has(all_.index[body]))
      slice.anchored.add(cohort.substepping, body, (*anchors_)[all_.index[body]],
                         island_of(body).census);
  }
  slice.statics.find(around_, cohort.substepping, slice.bodies, last.memory());
  slice.terms.resize(4 * std::size_t{slice.bodies.size()});
  slice.found.resize(slice.bodies.size());
  for (Motion& motion : std::span(all_.motions + slice.bodies.begin, slice.bodies.size()))
    motion = {motion.vx, motion.vy, motion.vx, motion.vy};
}

void ContactSolver::start_records(const Cohort& cohort, Slice& slice, std::uint32_t piece,
                                  const MemoryIndex& last) {
  const auto number = static_cast<std::uint8_t>(cohort.number);
  const float* const spins = around_.disks.spin;
  const Range bodies = slices_.piece(piece).bodies;
  double sum = 0;
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    const ContactMemory::Disk& known = last.at(all_.places[body]);
    const Motion& motion = all_.motions[body];
    // Only a push that its contacts have been bearing counts, and no single kick.
    const float borne = known.load * part_->dt;
    const float added = motion.vx * motion.vx + motion.vy * motion.vy - known.speed_square;
    const float steering =
        part_->from > 0 ? known.steering : std::min(borne * borne, std::max(0.0F, added));
    sum += double{steering * all_.weight[body]};
    records_[body] = {
        known.lingering, spins != nullptr ? spins[all_.rows[body]] : 0, steering, piece, 0, 0};
    cohort_by_row[all_.rows[body]] = number;
    const std::uint32_t tag = around_.disks.tag_of(all_.rows[body]);
    if (tag == 0) continue;
    if ((*stage_.kinds)[tag].removed_on_hit) slice.fragile.push_back(all_.rows[body]);
    if ((tag & heaped) == 0) continue;
    records_[body].in_heap = known.in_heap + (part_->from == 0 ? 1 : 0);
    slice.heap.add(cohort.substepping, body, records_[body].in_heap);
  }
  slices_.piece(piece).sums.steering = sum;
}

/// A substep's velocity is that of its middle, and the next kick leads there from the middle of the
/// last. So a body that falls starts half a kick behind. One that is held up does not, unless
/// `catch_up` has given it half of all its kicks.
void ContactSolver::warm_up(const Cohort& cohort, Slice& slice, const MemoryIndex& last) {
  const float substep = cohort.substepping.duration;
  slice.statics.warm_up();
  slice.heap.warm_up(cohort.substepping);
  slice.anchored.warm_up(cohort.substepping);

  // `drift` takes what has been added from the difference. The velocities are as they were.
  const auto swap_back = [&](float& speed, float& carry, float behind) {
    const float added = speed - carry;
    speed = carry - behind;
    carry = speed - added;
  };
  for (const Piece& piece : slices_.pieces(slice.pieces)) {
    const bool has_links = islands_.all()[piece.island].census.has_links();
    for (std::uint32_t body = piece.bodies.begin; body < piece.bodies.end; ++body) {
      Motion& motion = all_.motions[body];
      const Vec2 velocity{std::exchange(motion.x, 0.0F), std::exchange(motion.y, 0.0F)};
      const Vec2 added = Vec2{motion.vx, motion.vy} - velocity;
      Vec2 fall = cohort.substepping.pull_of(body) * substep;
      if (all_.slowing != nullptr) fall = fall - velocity * all_.slowing[body];
      Vec2 behind = added == Vec2{} ? fall / 2 : Vec2{};
      if (has_links) {
        const ContactMemory::Disk& known = last.at(all_.places[body]);
        behind = (fall + (known.has_lead ? known.lead * substep : added)) / 2;
      }
      swap_back(motion.vx, all_.carry_x[body], behind.x);
      swap_back(motion.vy, all_.carry_y[body], behind.y);
      if (all_.surface_speeds != nullptr) {
        const float turned = all_.surface_speeds[body] - all_.carry_surface[body];
        swap_back(all_.surface_speeds[body], all_.carry_surface[body], 0);
        if (all_.slowing != nullptr)
          all_.last_surface_speed[body] =
              all_.surface_speeds[body] * (1 + all_.spin_slowing[body]) - turned;
      }
      if (all_.slowing != nullptr) {
        all_.drag_x.last_speed[body] = motion.vx - 2 * behind.x;
        all_.drag_y.last_speed[body] = motion.vy - 2 * behind.y;
      }
      // Each force is in the loads of two bodies.
      impulses_[body] = all_.firmness[body].load * (substep / 2);
    }
  }
  set_allowance(slice);
  drift(cohort, slice, 0);
}

}  // namespace carom::detail
