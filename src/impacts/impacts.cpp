#include "impacts/impacts.hpp"

#include <algorithm>
#include <atomic>

#include "impacts/depenetration.hpp"
#include "motion/box_lanes.hpp"
#include "motion/thermal_walls.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {

void Impacts::begin(const Stage& stage, Journal& journal, const Part& part, const Grid& grid,
                    Columns& disks) {
  stage_ = &stage;
  journal_ = &journal;
  bounds_.resize(grid.size());
  start_ = {.part = part,
            .simd = stage.executor.simd(),
            .broadphase = stage.search.broadphase,
            .kinds = stage.kinds,
            .layering = stage.layering,
            .obstacles = stage.obstacles,
            .grid = &grid,
            .bounds = bounds_.view(),
            .disks = disks.pointers(),
            .wants_hits = journal.wants_hits(),
            .loads = journal.loads.detail()};
  is_joined_open_ = false;
  done_ = {};
}

void Impacts::load(Range rows) {
  const auto& kernel = kernels<PathKernels>(start_.simd);
  const DiskPointers& disks = start_.disks;
  const std::uint32_t first = rows.begin;
  kernel.first_bounds(start_.part, disks.x + first, disks.y + first, disks.vx + first,
                      disks.vy + first, disks.radius + first, rows.size(),
                      {&bounds_.x[first], &bounds_.y[first], &bounds_.radius[first]});
}

std::span<const std::uint32_t> Impacts::predict(Strips& strips, const std::uint8_t* constrained) {
  start_.constrained = constrained;
  first_hits_.predict(stage_->executor, start_, strips);
  start_.constrained = nullptr;
  lasting_.clear();
  first_hits_.list_lasting(lasting_);
  return lasting_;
}

void Impacts::join(const Constraints& constraints, const std::uint8_t* constrained,
                   bool has_free_disks) {
  start_.constraints = &constraints;
  start_.constrained = constrained;
  if (has_free_disks) open_joined();
}

void Impacts::open_joined() {
  scratch_.window.open_wide(start_.simd, start_.grid->size());
  joined_.open(start_, first_hits_, tiles_.options.takes_batches, scratch_);
  is_joined_open_ = true;
}

void Impacts::begin_substep(std::uint32_t cohort, const Handover& handover) {
  if (!is_joined_open_ && handover.empty()) return;
  if (!is_joined_open_) open_joined();
  hits_.clear();
  scratch_.disks.begin_substep(cohort, handover, hits_);
  scratch_.loop.add(hits_);
}

std::span<const HitDisk> Impacts::end_substep(std::uint32_t cohort, float time) {
  hit_disks_.clear();
  if (!is_joined_open_) return {};
  scratch_.loop.run_until(time);
  scratch_.disks.end_substep(cohort, hit_disks_);
  if (!hit_disks_.empty() && !joined_.outcome.unsure.empty()) depenetrate_hit_disks();
  return hit_disks_;
}

/// It works in the columns, which hold nothing of a constrained disk until the part's end.
void Impacts::depenetrate_hit_disks() {
  const DiskPointers& disks = start_.disks;
  Depenetration depenetration(*stage_, *journal_, start_.part, disks);
  joined_.outcome.unsure.keep_if([&](const Way& way) {
    const std::uint32_t row = way.row;
    HitDisk* const own = std::ranges::lower_bound(hit_disks_, row, {}, &HitDisk::row);
    if (own == hit_disks_.end() || own->row != row) return true;
    disks.x[row] = static_cast<float>(own->position.x);
    disks.y[row] = static_cast<float>(own->position.y);
    disks.vx[row] = static_cast<float>(own->velocity.x);
    disks.vy[row] = static_cast<float>(own->velocity.y);
    if (disks.spin != nullptr) disks.spin[row] = own->spin;
    depenetration.keep_out(way);
    own->position = {disks.x[row], disks.y[row]};
    own->velocity = {disks.vx[row], disks.vy[row]};
    if (disks.spin != nullptr) own->spin = disks.spin[row];
    return false;
  });
  joined_.outcome.tally.static_hits += depenetration.finish();
}

Tally Impacts::finish() {
  if (is_joined_open_) {
    joined_.finish(start_, scratch_);
    done_ = {&joined_, 1};
  } else if (start_.constraints == nullptr &&
             (first_hits_.size() > 0 || first_hits_.has_too_large())) {
    tiles_.run(stage_->executor, start_, first_hits_);
    done_ = tiles_.all();
  }
  stage_->executor.for_each(done_.size(),
                            [&](std::size_t number) { apply(done_[number].outcome); });
  Tally tally;
  for (const Tile& tile : done_) tally += tile.outcome.tally;
  return tally;
}

void Impacts::apply(const Outcome& outcome) const {
  const DiskPointers disks = start_.disks;
  for (const NewPath path : outcome.paths) {
    disks.x[path.row] = path.origin.x;
    disks.y[path.row] = path.origin.y;
    disks.vx[path.row] = path.velocity.x;
    disks.vy[path.row] = path.velocity.y;
    if (disks.spin != nullptr) disks.spin[path.row] = path.spin;
  }
  for (std::size_t at = 0; start_.part.physics.thermal != nullptr && at < outcome.bounces.size();
       ++at)
    start_.part.physics.thermal->count_bounce(disks.index[outcome.bounces[at].row]);
  if (journal_->loads.is_on()) add_loads(outcome);
  if (!outcome.reports.empty()) report(outcome);
}

void Impacts::add_loads(const Outcome& outcome) const {
  const std::uint32_t* const index = start_.disks.index;
  Loads::Writer writer(journal_->loads);
  for (const auto& [row, own] : outcome.virials) writer.add_to_total({own.xx, own.xy, own.yy});
  for (std::size_t at = 0; writer.is_by_disk() && at < outcome.virials.size(); ++at) {
    const auto& [row, own] = outcome.virials[at];
    writer.add_to_disk(index[row], {own.xx, own.xy, own.yy});
  }
  for (const auto& [row, other, arm, given] : outcome.bounces) {
    const std::uint32_t side = other >= Prediction::first_wall
                                   ? other - Prediction::first_wall
                                   : Loads::first_obstacle + (other - Prediction::first_obstacle);
    writer.against(index[row], side, geometry::widened(arm), given);
  }
  writer.finish();
}

void Impacts::report(const Outcome& outcome) const {
  static_assert(Prediction::first_obstacle == Who::obstacle);
  Journal::Writer writer(*journal_);
  const std::span<const Report> reports = outcome.reports;
  for (std::size_t at = 0; at < reports.size(); ++at) {
    // They are in the order of time, and so jump about the rows.
    constexpr std::size_t ahead = 8;
    const Report& soon = reports[std::min(at + ahead, reports.size() - 1)];
    writer.prefetch_row(soon.row);
    writer.prefetch_row(soon.other < Prediction::first_obstacle ? soon.other : soon.row);
    const auto& [time, row, other, centre, offset, impulse, radius, other_radius] = reports[at];
    if (other >= Prediction::first_obstacle) {
      writer.against(row, other >= Prediction::first_wall ? Who::wall : other, time, centre, offset,
                     impulse);
    } else {
      writer.between({{row, other}, centre, offset, radius, other_radius}, time, impulse);
    }
  }
  writer.finish();
}

bool Impacts::list_collapsed(Buffer<std::uint32_t>& indices) const {
  const std::size_t known = indices.size();
  for (const Tile& tile : done_) {
    for (const std::uint32_t row : tile.outcome.collapsed)
      indices.push_back(start_.disks.index[row]);
  }
  // A snapshot holds them, and must not follow the tiles.
  std::ranges::sort(indices);
  indices.resize(indices.size() - std::ranges::unique(indices).size());
  return indices.size() > known;
}

bool Impacts::needs_correction() const {
  return std::ranges::any_of(done_, [](const Tile& tile) {
    return !tile.outcome.stalls.empty() || !tile.outcome.unsure.empty();
  });
}

std::uint64_t Impacts::correct() {
  const DiskPointers& disks = start_.disks;
  std::atomic<std::uint64_t> bounces = 0;
  stage_->executor.for_each(done_.size(), [&](std::size_t number) {
    const Outcome& outcome = done_[number].outcome;
    for (const auto& [row, position, velocity] : outcome.stalls) {
      disks.x[row] = confined(start_.part.physics.x, position.x, disks.radius[row]);
      disks.y[row] = confined(start_.part.physics.y, position.y, disks.radius[row]);
      disks.vx[row] = velocity.x;
      disks.vy[row] = velocity.y;
    }
    Depenetration depenetration(*stage_, *journal_, start_.part, disks);
    for (const Way& way : outcome.unsure) depenetration.keep_out(way);
    add_if_any(bounces, depenetration.finish());
  });
  return bounces;
}

}  // namespace carom::detail
