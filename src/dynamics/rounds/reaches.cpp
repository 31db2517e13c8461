#include "dynamics/rounds/reaches.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// Of a group's largest reach. More makes every lookup longer, and less makes more strays.
constexpr float slack_share = 0.125F;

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

void Reaches::warm(Range rows) const {
  const Circles own = circles().from(rows.begin);
  for (const float* const column : {own.x, own.y, own.radius}) warm_all(column, rows.size());
  const Key first = grid_->keys()[rows.begin];
  warm_all(grid_->starts() + first, static_cast<std::size_t>(grid_->keys()[rows.end - 1] - first));
}

float Reaches::room_in(const Group& group) { return group.max_radius * (1 + slack_share); }

Cells Reaches::cells_of(const Group& group) const {
  // A lookup tries the periodic images within this margin: see `PairWriter::look_up_all`.
  const float beyond = group.max_radius + room_in(group);
  const auto low = [&](float period) { return period > 0 ? -beyond : -HUGE_VALF; };
  const auto high = [&](float period) { return period > 0 ? period + beyond : HUGE_VALF; };
  const Vec2 period = search_.period;
  return {group.lattice,
          room_in(group),
          {low(period.x), low(period.y), high(period.x), high(period.y)}};
}

bool Reaches::is_found_in_its_cell(std::uint32_t row, Ball reach) const {
  const auto [lattice, room, inside] = cells_of(
      *std::ranges::find_if(grid_->groups(), [&](const Group& one) { return row < one.rows.end; }));
  const auto [x, y, radius] = reach;
  if (!(radius <= room && x - radius > inside.min_x && x + radius < inside.max_x &&
        y - radius > inside.min_y && y + radius < inside.max_y))
    return false;

  const auto key = static_cast<std::uint32_t>(grid_->keys()[row]);
  bool is_found = false;
  lattice.for_each_key_range(x, y, room - radius, [&](std::uint32_t begin, std::uint32_t end) {
    is_found |= key >= begin && key < end;
  });
  return is_found;
}

bool Reaches::renew(std::span<const std::uint32_t> rows, Path* paths, CircleColumns& reaches,
                    Buffer<std::uint32_t>& new_strays) {
  const auto count = static_cast<std::uint32_t>(rows.size());
  reaches.resize(count);
  new_strays.resize(count);
  new_strays.resize(kernels<ImpactKernels>(simd_).renew(
      part_, cells_of(grid_->groups()[0]), paths, rows.data(), count,
      {reaches.x.data(), reaches.y.data(), reaches.radius.data()}, from_row(0), new_strays.data()));

  bool has_stray = false;
  new_strays.keep_if([&](std::uint32_t at) {
    const std::uint32_t row = rows[at];
    Key& key = paths[row].key;
    if (key != no_key && is_found_in_its_cell(row, reaches.view().at(at))) return false;
    has_stray = true;
    circles_.x[row] = nowhere;
    return std::exchange(key, no_key) != no_key;
  });
  return has_stray;
}

bool Reaches::has_images(Ball reach) const {
  // Wider than the margin of `cells_of` by the slack, so that rounding cannot hide an image.
  const float margin = reach.radius + 2 * room_in(grid_->groups()[0]);
  const auto is_at_edge = [&](float centre, float period) {
    return period > 0 && (centre <= margin || centre >= period - margin);
  };
  return is_at_edge(reach.x, search_.period.x) || is_at_edge(reach.y, search_.period.y);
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

void Reaches::look_around(const Askers& askers, PairBudget& budget, Buffer<Pair>& pairs) const {
  const float margin = grid_->groups()[0].max_radius / 2;
  const Range all{0, askers.count};
  CircleBlock block;
  for (std::uint32_t number = 0; number < all.pieces(CircleBlock::capacity); ++number) {
    const Range piece = all.piece(number, CircleBlock::capacity);
    block.fill(piece, [&](std::size_t at) {
      const Ball reach = askers.circles.at(at);
      return Ball{reach.x, reach.y, reach.radius + margin};
    });
    look_among_common({{block.x, block.y, block.radius}, askers.ids + piece.begin, piece.size()},
                      budget, pairs);
  }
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
