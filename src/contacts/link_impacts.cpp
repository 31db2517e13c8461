// What links do to an impact, and an impact to links.
//
// The event loop gives a disk on rods the velocity that it has if it takes their other ends along.
// Those are *tugged* as the substep ends.

#include <algorithm>
#include <utility>

#include "contacts/contact_solver.hpp"
#include "motion/images.hpp"

namespace carom::detail {

RodCluster ContactSolver::rods_of(std::uint32_t row) const {
  const Substep substep = substep_of(row);
  RodCluster rods(*links_, bodies_, all_, bodies_.of_row(row));
  rods.factorise(part_->physics.period(), substep.until - substep.since);
  return rods;
}

bool ContactSolver::has_rods(std::uint32_t row) const {
  bool found = false;
  links_->for_each_of(row, [&](const LinkList::Entry& entry, std::uint32_t /*other*/) {
    found |= entry.is_firm();
  });
  return found && !all_.is_pinned(bodies_.of_row(row));
}

void ContactSolver::for_each_on_rods(std::uint32_t row,
                                     FunctionRef<void(std::uint32_t)> visit) const {
  if (!has_rods(row)) return;
  const RodCluster rods(*links_, bodies_, all_, bodies_.of_row(row));
  for (const std::uint32_t body : rods.others()) visit(all_.rows[body]);
}

Mobility<double> ContactSolver::with_rods(std::uint32_t row, Mobility<double> own) const {
  if (!has_rods(row)) return own;
  const Mobility<double> held = rods_of(row).mobility();
  return {held.xx, held.xy, held.yy, own.turn};
}

Vec2d ContactSolver::passed_on(Pair rows, Vec2d change) const {
  bool is_among = false;
  for_each_on_rods(rows.a, [&](std::uint32_t row) { is_among |= row == rows.b; });
  Vec2d found;
  if (!is_among) return found;
  rods_of(rows.a).pass_on(change, [&](std::uint32_t body, Vec2d own) {
    if (all_.rows[body] == rows.b) found = own;
  });
  return found;
}

Vec2d ContactSolver::pull_of_springs(std::uint32_t row) const {
  using namespace geometry;
  const std::uint32_t body = bodies_.of_row(row);
  Vec2d force;
  links_->for_each_of(row, [&](const LinkList::Entry& entry, std::uint32_t other) {
    const StoredLink& link = entry.link;
    if (link.stiffness <= 0 || !links_->is_whole(entry) || all_.is_pinned(body)) return;
    Vec2d offset = all_.centre(bodies_.of_row(other)) - all_.centre(body);
    offset = offset - nearest_shift(offset, part_->physics.period());
    const double distance = length(offset);
    const double stretch =
        distance - std::clamp<double>(distance, link.min_length, link.max_length);
    if (distance > 0) force = force + offset * (double{link.stiffness} * stretch / distance);
  });
  const double softness = island_of(body).softness;
  return force *
         (softness * softness * double{part_->physics.force_gain} / double{all_.starts[body].mass});
}

/// Before any body is adopted.
void ContactSolver::list_tugs(const Cohort& cohort, const HitDisk& disk, const Motion& after) {
  using geometry::narrowed;
  const std::uint32_t body = bodies_.of_row(disk.row);
  const Motion& before = all_.motions[body];
  const Vec2 change{after.vx - before.vx, after.vy - before.vy};
  const bool is_too_fast =
      is_surprised(island_of(body), length(change), cohort.substepping.duration);
  links_->for_each_of(disk.row, [&](const LinkList::Entry& entry, std::uint32_t /*other*/) {
    if (!links_->is_whole(entry)) return;
    if (disk.is_removed) {
      links_->state(entry).fate = LinkList::Fate::cut;
      has_cut_links_ = true;
    } else if (is_too_fast && length(change) > 2 * entry.surge) {
      links_->expect(entry, length(change));
    }
  });
  if (disk.is_removed || !has_rods(disk.row)) return;

  const RodCluster rods = rods_of(disk.row);
  std::size_t next = tugs_.size();
  rods.pass_on({after.x - before.x, after.y - before.y}, [&](std::uint32_t other, Vec2d shift) {
    tugs_.push_back({other, narrowed(shift), {}});
  });
  const auto keep_kick = [&](std::uint32_t /*other*/, Vec2d kick) {
    tugs_[next++].kick = narrowed(kick);
  };
  tug_virials_.push_back({body, rods.pass_on(geometry::widened(change), keep_kick)});
}

void ContactSolver::apply_tugs(const Cohort& cohort) {
  for (const auto& [body, shift, kick] : tugs_) {
    const auto [x, y, vx, vy] = all_.motions[body];
    change_motion(cohort, body, {x + shift.x, y + shift.y, vx + kick.x, vy + kick.y});
  }
  tugs_.clear();
  if (std::exchange(has_cut_links_, false))
    slices_.visit(cohort, [](Slice& slice) { slice.links.let_go(); });
}

}  // namespace carom::detail
