#include "dynamics/reaches.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// Of a group's largest reach. More makes every lookup longer, and less makes more strays.
constexpr float slack_share = 0.25F;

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

/// The path's room assumes the worst: that the disk was binned on the very edge of its cell. This
/// goes by the cell itself.
bool Reaches::is_found_in_its_cell(std::uint32_t row, Ball reach) const {
  const std::span<const Group> groups = grid_->groups();
  const Group& group = *std::find_if(groups.begin(), groups.end(),
                                     [&](const Group& one) { return row < one.rows.end; });
  const float spare = room_in(group) - reach.radius;
  const auto sticks_out = [&](float centre, float period) {
    return period > 0 && (centre < reach.radius || centre + reach.radius > period);
  };
  if (!(spare >= 0) || !is_finite({reach.x, reach.y}) || sticks_out(reach.x, search_.period.x) ||
      sticks_out(reach.y, search_.period.y))
    return false;

  const auto key = static_cast<std::uint32_t>(grid_->keys()[row]);
  bool is_found = false;
  group.lattice.for_each_key_range(
      reach.x, reach.y, spare,
      [&](std::uint32_t begin, std::uint32_t end) { is_found |= key >= begin && key < end; });
  return is_found;
}

bool Reaches::renew(std::span<const std::uint32_t> rows, const Circles& reaches, Path* paths,
                    Buffer<std::uint32_t>& new_strays) {
  bool has_stray = false;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::uint32_t row = rows[at];
    const Ball old = circles().at(row);
    const Ball reach = reaches.at(at);
    float& room = paths[row].room;
    room -= std::max(std::abs(reach.x - old.x), std::abs(reach.y - old.y));
    if (reach.radius <= room || (!std::isnan(old.x) && is_found_in_its_cell(row, reach)))
        [[likely]] {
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

void Reaches::look_up(const Askers& askers, Among among, PairBudget& budget,
                      Buffer<Pair>& pairs) const {
  if (askers.count == 0) return;
  const auto search = [&](const Grid& grid, std::span<const Group> groups, const Circles& circles,
                          const Askers& some, float slack_per_radius) {
    PairWriter writer(simd_, circles, pairs, budget);
    for (const Group& group : groups) {
      if (search_.broadphase == Broadphase::grid) {
        writer.look_up_all(grid, group, search_.period, some, group.max_radius * slack_per_radius);
        continue;
      }
      for (std::uint32_t at = 0; at < askers.count + askers.twin; ++at) {
        writer.probe_images(group.rows, search_.period, askers.ids[at], askers.circles.at(at));
      }
    }
    writer.finish();
  };

  search(*grid_, among == Among::all ? grid_->groups() : grid_->groups().first(1), circles(),
         askers, slack_share);
  if (among == Among::common || stray_rows_.empty()) return;

  // The strays' grid numbers its rows otherwise, so there twins must look singly.
  const std::size_t before = pairs.size();
  const Askers singly{askers.circles, askers.ids, askers.count + askers.twin};
  search(strays_.grid(), strays_.grid().groups(), strays_.circles(), singly, 0);
  for (Pair& pair : std::span(pairs).subspan(before))
    pair.b = stray_rows_[strays_.origins()[pair.b]];
}

void Reaches::look_up_for_uncommon(std::size_t slice, std::size_t count, PairBudget& budget,
                                   Buffer<Pair>& pairs) const {
  const auto among_all = [&](const Askers& askers) { look_up(askers, Among::all, budget, pairs); };
  const Range other_groups{grid_->groups()[0].rows.end, grid_->size()};
  for_rows_as_askers(circles(), other_groups.slice(slice, count), among_all);
  const Range strays = Range{0, static_cast<std::uint32_t>(stray_count())}.slice(slice, count);
  among_all(
      {stray_circles_.view().from(strays.begin), stray_rows_.data() + strays.begin, strays.size()});
}

}  // namespace carom::detail
