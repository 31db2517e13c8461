#include "dynamics/reaches.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// Of a group's largest reach. More makes every lookup longer, and less makes more strays.
constexpr float slack_share = 0.125F;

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

float Reaches::slack_in(const Group& group) const { return group.max_radius * slack_share; }

float Reaches::room_in(const Group& group) const { return group.max_radius + slack_in(group); }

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

void Reaches::look_up(const Circles& askers, std::uint32_t count, PairBudget& budget,
                      Buffer<Pair>& pairs) const {
  const Vec2 period = search_.period;
  const auto search = [&](const Grid& grid, const Circles& circles, bool with_slack) {
    PairWriter writer(simd_, circles, pairs, budget);
    for (const Group& group : grid.groups()) {
      const float slack = with_slack ? slack_in(group) : 0;
      for (std::uint32_t asker = 0; asker < count; ++asker) {
        const Ball ball = wrapped(askers.at(asker), period);
        if (search_.broadphase == Broadphase::brute) {
          writer.probe_images(group.rows, period, asker, ball);
        } else {
          writer.look_up_images(grid, group, period, asker, ball, slack);
        }
      }
    }
    writer.finish();
  };

  pairs.clear();
  search(*grid_, circles(), true);
  if (stray_rows_.empty()) return;
  const std::size_t before = pairs.size();
  search(strays_.grid(), strays_.circles(), false);
  for (Pair& pair : std::span(pairs).subspan(before))
    pair.b = stray_rows_[strays_.origins()[pair.b]];
}

}  // namespace carom::detail
