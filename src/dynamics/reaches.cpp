#include "dynamics/reaches.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// Of a group's largest reach. More makes every lookup longer, and less makes more strays.
constexpr float slack_share = 0.3F;

constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();

}  // namespace

void Reaches::begin(const Step& step, const Part& part, const Grid& grid) {
  grid_ = &grid;
  part_ = part;
  simd_ = step.executor.simd();
  search_ = step.search;
  circles_.resize(grid.size());
  stray_rows_.clear();
}

CircleOutput Reaches::from_row(std::uint32_t row) {
  return {&circles_.x[row], &circles_.y[row], &circles_.radius[row]};
}

float Reaches::room_in(const Group& group) { return group.max_radius * (1 + slack_share); }

bool Reaches::renew(std::span<const std::uint32_t> rows, const Circles& reaches, Path* paths,
                    Buffer<std::uint32_t>& new_strays) {
  bool has_stray = false;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::uint32_t row = rows[at];
    const Ball old = circles().at(row);
    const Ball reach = reaches.at(at);
    float& room = paths[row].room;
    room -= std::max(std::abs(reach.x - old.x), std::abs(reach.y - old.y));
    if (reach.radius <= room) [[likely]] {
      circles_.set(row, reach);
      continue;
    }
    has_stray = true;
    if (!std::isnan(old.x)) new_strays.push_back(row);
    circles_.x[row] = nowhere;
  }
  return has_stray;
}

void Reaches::add_strays(std::span<const std::uint32_t> rows) {
  for (const std::uint32_t row : rows) stray_rows_.push_back(row);
}

void Reaches::sort_strays(const Executor& executor, const Path* paths) {
  const auto count = static_cast<std::uint32_t>(stray_rows_.size());
  const Executor sized = executor.sized_for(count);
  stray_circles_.resize(count);
  sized.for_each_piece(count, [&](Range piece) {
    const std::uint32_t first = piece.begin;
    kernels<ImpactKernels>(simd_).reach_of_paths(
        part_, paths, &stray_rows_[first], piece.size(),
        {&stray_circles_.x[first], &stray_circles_.y[first], &stray_circles_.radius[first]});
  });
  if (strays_.sort(sized, stray_circles_.view(), count, search_.period)) {
    fail("a hit in this step takes a disk beyond float32's range");
  }
}

void Reaches::look_up(const Circles& reaches, std::span<const std::uint32_t> askers, Among among,
                      PairBudget& budget, Buffer<Pair>& pairs) const {
  const auto search = [&](const Grid& grid, std::span<const Group> groups, const Circles& circles,
                          float slack_per_radius) {
    PairWriter writer(simd_, circles, pairs, budget);
    for (const Group& group : groups) {
      if (search_.broadphase == Broadphase::grid) {
        writer.look_up_all(grid, group, search_.period, reaches, askers,
                           group.max_radius * slack_per_radius);
        continue;
      }
      for (std::size_t at = 0; at < askers.size(); ++at) {
        writer.probe_images(group.rows, search_.period, askers[at], reaches.at(at));
      }
    }
    writer.finish();
  };

  if (askers.empty()) return;
  search(*grid_, among == Among::all ? grid_->groups() : grid_->groups().first(1), circles(),
         slack_share);
  if (among == Among::common || stray_rows_.empty()) return;
  const std::size_t before = pairs.size();
  search(strays_.grid(), strays_.grid().groups(), strays_.circles(), 0);
  for (Pair& pair : std::span(pairs).subspan(before))
    pair.b = stray_rows_[strays_.origins()[pair.b]];
}

void Reaches::look_up_for_uncommon(std::size_t slice, std::size_t count, PairBudget& budget,
                                   Buffer<Pair>& pairs) const {
  const Range other_groups{grid_->groups()[0].rows.end, grid_->size()};
  for_each_id_block(other_groups.slice(slice, count), [&](std::span<const std::uint32_t> rows) {
    look_up(circles().from(rows[0]), rows, Among::all, budget, pairs);
  });
  const Range strays = Range{0, static_cast<std::uint32_t>(stray_count())}.slice(slice, count);
  look_up(stray_circles_.view().from(strays.begin),
          {stray_rows_.data() + strays.begin, strays.size()}, Among::all, budget, pairs);
}

}  // namespace carom::detail
