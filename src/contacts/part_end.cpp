// What the contact solver does after the last substep.

#include <algorithm>

#include "contacts/contact_solver.hpp"
#include "contacts/reporting.hpp"
#include "contacts/warm_start.hpp"
#include "motion/decay.hpp"
#include "motion/dither.hpp"

namespace carom::detail {
namespace {

/// Times sqrt(gravity / radius): the rate at which an island loses its rebound. With half of it, a
/// disk on one of a thousandth of its mass never stops trembling.
constexpr double damping = 2.5;

}  // namespace

void ContactSolver::finish(Columns& disks, ContactMemory& next, Journal& journal,
                           Statistics& statistics) {
  next.clear();
  next.disks.resize(list_.size());
  next.forces.resize(list_.size());
  gathered_.resize(list_.size());
  overloaded_.clear();
  statistics.pairs += list_.strips().pair_count();
  statistics.contacts = 0;
  statistics.substeps += slices_.cohorts().back().substeps;
  const double scale = part_->physics.impulse_scale();
  for (const TugVirial& tug : tug_virials_)
    statistics.virial += (tug.virial.xx + tug.virial.yy) * scale;
  if (journal.loads.is_on()) add_tugs(journal.loads);
  for (const Cohort& cohort : slices_.cohorts()) {
    take_back_rebound(cohort);
    if (!links_->empty()) catch_up(cohort);
    if (journal.loads.is_on()) add_loads(cohort, journal.loads);
    undo_overlap(cohort);
    remember(cohort, next, journal);
    slices_.visit(cohort, [&](const Slice& slice) {
      statistics.contacts += slice.bearing;
      statistics.virial += slice.virial * scale;
      for (const AnchoredBodies::One& one : slice.anchored.all()) {
        const Record& record = records_[one.body];
        if (one.is_overloaded || record.is_disturbed || record.last_hit_in > 0)
          overloaded_.push_back(all_.index[one.body]);
      }
    });
    conclude_islands(cohort, journal, statistics);
    slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
      for (const Piece& piece : slices_.pieces(slice.pieces)) store(cohort, piece, disks, next);
    });
  }
}

void ContactSolver::conclude_islands(const Cohort& cohort, Journal& journal,
                                     Statistics& statistics) {
  bool has_squeezed = false;
  for (Island& island : islands_.all().subspan(cohort.islands.begin, cohort.islands.size())) {
    Outturn outturn;
    for (const Piece& piece : slices_.pieces(island.pieces)) outturn += piece.outturn;
    const WarmStartSums sums = sums_of(island);
    outturn.borne = sums.pulls > 0 ? std::abs(sums.bearing) / sums.pulls : 1;
    conclude(island, outturn, part_->duration);
    if (island.is_limited()) statistics.limited_steps = 1;
    has_squeezed |= island.is_squeezed;
  }
  if (has_squeezed) {
    const auto is_squeezed = [&](std::uint32_t body) { return island_of(body).is_squeezed; };
    slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
      report_squeezed(all_, around_.disks, slice, is_squeezed, journal);
    });
  }
}

void ContactSolver::take_back_rebound(const Cohort& cohort) {
  for (std::uint32_t number = cohort.islands.begin; number < cohort.islands.end; ++number) {
    const Island& island = islands_.all()[number];
    const double share = damping *
                         std::sqrt(island.census.gravity() / double{island.census.least_radius}) *
                         double{part_->duration};
    scales_[number] =
        rebound_of(sums_of(island), std::min(1.0, share), cohort.substeps, part_->to == 1);
  }
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
    for (const Piece& piece : slices_.pieces(slice.pieces)) {
      const float times = scales_[piece.island];
      for (std::uint32_t body = piece.bodies.begin; times > 0 && body < piece.bodies.end; ++body) {
        all_.motions[body].vx -= times * all_.carry_x[body];
        all_.motions[body].vy -= times * all_.carry_y[body];
        if (all_.surface_speeds != nullptr)
          all_.surface_speeds[body] -= times * all_.carry_surface[body];
      }
    }
  });
}

/// What a body's pull and drag add to its velocity in a substep.
Vec2 ContactSolver::fall_of(const Cohort& cohort, std::uint32_t body) const {
  return all_.pulls != nullptr ? Vec2{all_.fall_x[body], all_.fall_y[body]}
                               : part_->physics.gravity() * cohort.substepping.duration;
}

/// Links swing their bodies about, and the velocity of the last substep's middle would show the
/// wrong energy. So in their islands, each body gets half of another kick.
void ContactSolver::catch_up(const Cohort& cohort) {
  if (cohort.has_springs) kick_springs(cohort, 0.5F);
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
    for (const Piece& piece : slices_.pieces(slice.pieces)) {
      if (!islands_.all()[piece.island].census.has_links()) continue;
      for (std::uint32_t body = piece.bodies.begin; body < piece.bodies.end; ++body) {
        const Vec2 added{all_.carry_x[body], all_.carry_y[body]};
        const Vec2 half = (fall_of(cohort, body) + added) / 2;
        all_.motions[body].vx += half.x;
        all_.motions[body].vy += half.y;
        records_[body].lead = added / cohort.substepping.duration;
      }
    }
  });
}

void ContactSolver::remember(const Cohort& cohort, ContactMemory& next, Journal& journal) {
  slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
    for (std::uint32_t body = slice.bodies.begin; body < slice.bodies.end; ++body) {
      // Field by field: a whole one would be built on the stack, and stall on its way out.
      ContactMemory::Disk& disk = next.disks[body];
      disk.index = all_.index[body];
      disk.lingering = std::max(0.0F, records_[body].lingering - (part_->to - part_->from));
      disk.load = disk.virial = 0;
      next.forces[body].clear();
      gathered_[body] = {};
    }
    remember_forces(*kernel_, cohort.substepping, part_->duration, slice, gathered_.data(), next);
    if (journal.wants_hits()) report_new_contacts(all_, slice, part_->duration, journal);
    report_crushed(all_, around_.disks, slice, journal);
  });
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
    // What a moving obstacle is near must not sleep, however slowly that comes.
    for (const StaticContacts::Holder& holder : slice.statics.holders()) {
      if (holder.fastest > 0 || holder.is_crushed) records_[holder.body].is_disturbed = true;
    }
    for (const AnchoredBodies::One& one : slice.anchored.all())
      next.disks[one.body].load = one.anchor->load;
    for (Piece& piece : slices_.pieces(slice.pieces))
      piece.outturn = outturn_of(cohort, piece.bodies, next);
    for (const AnchoredBodies::One& one : slice.anchored.all())
      slices_.piece(records_[one.body].piece).outturn.is_anchored = true;
    const auto drives = [](const StaticContacts::Contact& contact) {
      return contact.normal_sum > 0 && contact.near.solid->moves();
    };
    for (const StaticContacts::Holder& holder : slice.statics.holders()) {
      if (holder.fastest > 0 && std::ranges::any_of(slice.statics.contacts_of(holder), drives))
        slices_.piece(records_[holder.body].piece).outturn.is_driven = true;
    }
  });
}

Outturn ContactSolver::outturn_of(const Cohort& cohort, Range bodies,
                                  const ContactMemory& next) const {
  const BodyPointers all = all_;
  const float duration = part_->duration;
  Outturn outturn;
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    const auto [x, y, vx, vy] = all.motions[body];
    const Start& start = all.starts[body];
    // Without friction or drag, a sleeper may spin on.
    const float slowed =
        cohort.substepping.drag_of(body) * all.turns(body) > 0 ? records_[body].spin : 0;
    const float turning =
        all.surface_speeds != nullptr ? all.surface_speeds[body] : slowed * start.radius;
    // Overlap is undone with no speed.
    const float moved = std::max(0.0F, std::abs(x) + std::abs(y) -
                                           (std::abs(start.x) + std::abs(start.y)) * 0x1p-22F) /
                        duration;
    const float square = std::max(vx * vx + vy * vy + turning * turning, moved * moved);
    const bool is_borne = next.disks[body].load > 0 || cohort.substepping.pull_of(body) == Vec2{};
    const bool is_motor = all.turns(body) == 0 && turning != 0;
    const bool may_rest =
        is_borne && !is_motor && all.growth_of(body) == 0 && !records_[body].is_disturbed;
    outturn += {.strain = gathered_[body].strain,
                .speed_square = may_rest ? square / start.radius : HUGE_VALF,
                .strains = gathered_[body].strains,
                .contacts = static_cast<double>(gathered_[body].count),
                .link_strains = gathered_[body].link_strains,
                .link_squares = gathered_[body].link_squares};
  }
  return outturn;
}

/// A body that falls catches up on the half kick that it started behind.
void ContactSolver::store(const Cohort& cohort, const Piece& piece, Columns& disks,
                          ContactMemory& next) const {
  const BodyPointers all = all_;
  const Physics physics = part_->physics;
  const DiskPointers out = disks.pointers();
  const float per_pace = 1 / part_->pace_at(part_->duration);
  const Island island = islands_.all()[piece.island];
  for (std::uint32_t body = piece.bodies.begin; body < piece.bodies.end; ++body) {
    const std::uint32_t row = all.rows[body];
    const Start& start = all.starts[body];
    const Motion& motion = all.motions[body];
    ContactMemory::Disk& known = next.disks[body];
    const bool is_held = (known.load > 0 || records_[body].in_heap > 0) &&
                         records_[body].last_hit_in != cohort.substeps;
    out.x[row] = dithered_sum(start.x, motion.x, physics.x.dither);
    out.y[row] = dithered_sum(start.y, motion.y, physics.y.dither);
    const Vec2 half_fall =
        is_held || island.census.has_links() ? Vec2{} : fall_of(cohort, body) / 2;
    out.vx[row] = (motion.vx + half_fall.x) * per_pace;
    out.vy[row] = (motion.vy + half_fall.y) * per_pace;
    if (all.surface_speeds != nullptr && all.turns(body) != 0) {
      out.spin[row] = all.surface_speeds[body] / start.radius * per_pace;
    } else if (disks.has.spin) {
      const float own_drag = forcing_of(physics, disks, row).drag * all.turns(body);
      out.spin[row] =
          records_[body].spin / (own_drag > 0 ? Decay(own_drag * part_->duration).start : 1);
    }
    known.lead = records_[body].lead;
    known.has_lead = island.census.has_links();
    known.speed_square = out.vx[row] * out.vx[row] + out.vy[row] * out.vy[row];
    known.in_heap = records_[body].in_heap;
    known.steering = records_[body].steering;
    known.stiffness_time = island.stiffness_time;
    known.calm_time = island.calm_time;
    known.calm_speed = island.calm_speed;
    known.rebound_time = island.rebound_time;
  }
}

}  // namespace carom::detail
