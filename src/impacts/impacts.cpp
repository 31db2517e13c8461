#include "impacts/impacts.hpp"

#include <algorithm>

#include "impacts/depenetration.hpp"
#include "motion/box_lanes.hpp"
#include "motion/dither.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {

void Impacts::begin(const Step& step, const Part& part, const Grid& grid, Columns& disks) {
  step_ = &step;
  bounds_.resize(grid.size());
  start_ = {.part = part,
            .simd = step.executor.simd(),
            .broadphase = step.search.broadphase,
            .kinds = step.kinds,
            .layering = step.layering,
            .obstacles = step.obstacles,
            .grid = &grid,
            .bounds = bounds_.view(),
            .disks = disks.pointers(),
            .wants_hits = step.journal->wants_hits()};
  constrained_count_ = 0;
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
  first_hits_.predict(step_->executor, start_, strips);
  start_.constrained = nullptr;
  lasting_.clear();
  first_hits_.list_lasting(lasting_);
  return lasting_;
}

void Impacts::take_over(std::span<const std::uint32_t> rows, const std::uint8_t* constrained,
                        const float* since) {
  start_.constrained = constrained;
  start_.last_impacts = since;
  constrained_count_ = rows.size();
  const Part& part = start_.part;
  const DiskPointers& disks = start_.disks;
  const auto lead_to = [&](const Axis& axis, float& position, float& velocity) {
    velocity = dithered_sum(velocity, -axis.gravity * part.duration, -axis.dither);
    const float way = (velocity + axis.gravity * part.duration / 2) * part.duration;
    position = dithered_sum(position, -way, -axis.dither);
  };
  step_->executor.for_each_piece(rows.size(), [&](Range piece) {
    for (const std::uint32_t row : rows.subspan(piece.begin, piece.size())) {
      lead_to(part.physics.x, disks.x[row], disks.vx[row]);
      lead_to(part.physics.y, disks.y[row], disks.vy[row]);
    }
  });
}

Tally Impacts::run() {
  const bool has_hits = first_hits_.size() + constrained_count_ > 0 || first_hits_.has_too_large();
  if (!has_hits || constrained_count_ == start_.grid->size()) return {};

  tiles_.run(step_->executor, start_, first_hits_);
  done_ = tiles_.all();
  step_->executor.for_each(done_.size(), [&](std::size_t number) { apply(done_[number].outcome); });
  Tally tally;
  for (const Tile& tile : done_) tally += tile.outcome.tally;
  return tally;
}

void Impacts::apply(const Outcome& outcome) const {
  const DiskPointers disks = start_.disks;
  const std::span<const NewPath> paths = outcome.paths;
  for (std::size_t at = 0; at < paths.size(); ++at) {
    constexpr std::size_t ahead = 16;
    const std::uint32_t soon = paths[std::min(at + ahead, paths.size() - 1)].row;
    for (const float* const column : {disks.x, disks.y, disks.vx, disks.vy})
      __builtin_prefetch(column + soon, 1);
    const NewPath path = paths[at];
    disks.x[path.row] = path.origin.x;
    disks.y[path.row] = path.origin.y;
    disks.vx[path.row] = path.velocity.x;
    disks.vy[path.row] = path.velocity.y;
    if (disks.spin != nullptr) disks.spin[path.row] = path.spin;
  }
  if (outcome.reports.empty()) return;

  static_assert(Prediction::first_obstacle == Who::obstacle);
  const float* const radius = start_.disks.radius;
  Journal::Writer writer(*step_->journal);
  for (const auto& [time, row, other, centre, offset, impulse] : outcome.reports) {
    if (other >= Prediction::first_obstacle) {
      writer.against(row, other >= Prediction::first_wall ? Who::wall : other, time, centre, offset,
                     impulse);
    } else {
      writer.between({{row, other}, centre, offset, radius[row], radius[other]}, time, impulse);
    }
  }
  writer.finish();
}

void Impacts::list_collapsed(Buffer<std::uint32_t>& indices) const {
  const std::size_t known = indices.size();
  for (const Tile& tile : done_) {
    for (const std::uint32_t row : tile.outcome.collapsed)
      indices.push_back(start_.disks.index[row]);
  }
  // A snapshot holds them, and must not follow the tiles.
  std::sort(indices.begin() + known, indices.end());
}

bool Impacts::needs_correction() const {
  return std::ranges::any_of(done_, [](const Tile& tile) {
    return !tile.outcome.stalls.empty() || !tile.outcome.unsure.empty();
  });
}

std::uint64_t Impacts::correct() {
  const DiskPointers& disks = start_.disks;
  std::atomic<std::uint64_t> bounces = 0;
  step_->executor.for_each(done_.size(), [&](std::size_t number) {
    const Outcome& outcome = done_[number].outcome;
    for (const auto& [row, position, velocity] : outcome.stalls) {
      disks.x[row] = confined(start_.part.physics.x, position.x, disks.radius[row]);
      disks.y[row] = confined(start_.part.physics.y, position.y, disks.radius[row]);
      disks.vx[row] = velocity.x;
      disks.vy[row] = velocity.y;
    }
    Depenetration depenetration(*step_, *step_->journal, start_.part, disks);
    for (const Way& way : outcome.unsure) depenetration.keep_out(way);
    add_if_any(bounces, depenetration.finish());
  });
  return bounces;
}

}  // namespace carom::detail
