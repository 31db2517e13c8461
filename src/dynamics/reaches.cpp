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

void Reaches::begin(const Step& step, const Part& part, const Grid& grid,
                    const std::uint32_t* tags) {
  grid_ = &grid;
  layering_ = step.layering;
  tags_ = tags;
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
  const auto tag_of = [&](std::uint32_t stray) { return tags_[stray_rows_[stray]]; };
  if (strays_.sort(sized, stray_circles_.view(), count, search_.period,
                   std::numeric_limits<float>::max(),
                   tags_ == nullptr ? LayerClasses{}
                                    : layering_->classes(sized, count, tag_of, stray_classes_))) {
    fail("a hit in this step takes a disk beyond float32's range");
  }
}

void Reaches::look_up(const Grid& grid, const Group& group, const Askers& askers, float slack,
                      PairWriter& writer) const {
  if (tags_ == nullptr) {
    look_up_each(grid, group, askers, slack, writer);
    return;
  }
  CircleBlock block;
  std::array<std::uint32_t, CircleBlock::capacity> ids;
  const Range all{0, askers.count + askers.twin};
  for (std::uint32_t number = 0; number < all.pieces(CircleBlock::capacity); ++number) {
    const Range piece = all.piece(number, CircleBlock::capacity);
    std::uint32_t count = 0;
    for (std::uint32_t at = piece.begin; at < piece.end; ++at) {
      block.x[count] = askers.circles.x[at];
      block.y[count] = askers.circles.y[at];
      block.radius[count] = askers.circles.radius[at];
      ids[count] = askers.ids[at];
      count += layering_->may_meet(tags_[askers.ids[at]], group.layer_class) ? 1U : 0U;
    }
    look_up_each(grid, group, {{block.x, block.y, block.radius}, ids.data(), count}, slack, writer);
  }
}

void Reaches::look_up_each(const Grid& grid, const Group& group, const Askers& askers, float slack,
                           PairWriter& writer) const {
  if (search_.broadphase == Broadphase::grid) {
    writer.look_up_all(grid, group, search_.period, askers, slack);
    return;
  }
  for (std::uint32_t at = 0; at < askers.count + askers.twin; ++at) {
    writer.probe_images(group.rows, search_.period, askers.ids[at], askers.circles.at(at));
  }
}

void Reaches::look_among_common(const Askers& askers, PairBudget& budget,
                                Buffer<Pair>& pairs) const {
  if (askers.count == 0) return;
  const Group& common = grid_->groups()[0];
  PairWriter writer(simd_, circles(), pairs, budget);
  look_up(*grid_, common, askers, common.max_radius * slack_share, writer);
  writer.finish();
}

void Reaches::look_among_uncommon(const Askers& askers, PairBudget& budget,
                                  Buffer<Pair>& pairs) const {
  if (askers.count == 0) return;
  PairWriter in_place(simd_, circles(), pairs, budget);
  for (const Group& group : grid_->groups().subspan(1)) {
    look_up(*grid_, group, askers, group.max_radius * slack_share, in_place);
  }
  in_place.finish();
  if (stray_rows_.empty()) return;

  const std::size_t before = pairs.size();
  PairWriter astray(simd_, strays_.circles(), pairs, budget);
  for (const Group& group : strays_.grid().groups())
    look_up(strays_.grid(), group, askers, 0, astray);
  astray.finish();
  for (Pair& pair : std::span(pairs).subspan(before)) {
    pair.b = stray_rows_[strays_.origins()[pair.b]];
  }
}

void Reaches::for_uncommon(std::size_t slice, std::size_t count,
                           FunctionRef<void(const Askers&)> visit) const {
  const Range other_groups{grid_->groups()[0].rows.end, grid_->size()};
  for_rows_as_askers(circles(), other_groups.slice(slice, count), visit);
  const Range strays = Range{0, static_cast<std::uint32_t>(stray_count())}.slice(slice, count);
  visit(
      {stray_circles_.view().from(strays.begin), stray_rows_.data() + strays.begin, strays.size()});
}

}  // namespace carom::detail
