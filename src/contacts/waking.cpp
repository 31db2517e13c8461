// What wakes an island.

#include <algorithm>
#include <cmath>
#include <utility>

#include "contacts/sleep.hpp"
#include "grid/period.hpp"
#include "impacts/area.hpp"
#include "motion/forcing.hpp"
#include "motion/images.hpp"
#include "obstacles/nearby.hpp"

namespace carom::detail {
namespace {

/// A force that the caller works out from the positions differs a little from the last, which went
/// by those before the island came to rest. Within this share, it counts as the same.
constexpr float same_force = 0x1p-10F;

/// A pinned disk has no sag. It is no part of an island that it does not touch, and must not keep
/// that awake.
bool touches(Track track, double radius, bool is_pinned, Ball sleeper, Vec2 period) {
  using namespace geometry;
  const double reach = radius + double{sleeper.radius * (is_pinned ? 1 : waking_size)};
  for (std::size_t at = 1; at < track.size(); ++at) {
    const Convex line{Convex::Kind::segment, track[at - 1].at, track[at].at};
    Vec2d centre{sleeper.x, sleeper.y};
    centre = centre - nearest_shift(centre - (line.from + line.to) / 2, period);
    const Vec2d away = centre - nearest_on_core(line, centre);
    if (dot(away, away) <= reach * reach) return true;
  }
  return false;
}

}  // namespace

void Sleep::wake(std::uint32_t island) {
  if (now_.causes[island] != 0) return;
  now_.causes[island] = in_step;
  has_woken_ = true;
}

void Sleep::begin(const Stage& stage, const Part& whole, const Columns& disks,
                  std::uint32_t index_limit, const ContactMemory& memory) {
  simd_ = stage.executor.simd();
  physics_ = whole.physics;
  index_limit_ = index_limit;
  patches_.begin_step();
  // What a step that was refused has woken sleeps on.
  if (std::exchange(has_woken_, false)) {
    for (std::uint8_t& cause : now_.causes) cause &= by_caller;
    for (std::uint8_t& mark : now_.marks) mark &= Patches::anchor;
    are_sorted_ = false;
    anchors_.clear();
  }
  if (now_.islands.empty()) return;
  if (stage.obstacles->is_replaced()) disturb_all();
  // The layout lacks the supports of anchors, and after a restore those of sleepers too.
  more_supports_.clear();
  for (std::size_t at = now_.is_disturbed ? 0 : now_.entries;
       (now_.is_disturbed || now_.may_have_anchors) && at < memory.disks.size(); ++at)
    list_supports(memory.forces[at], island_of(memory.disks[at].index), more_supports_);
  const Range rows{0, now_.is_disturbed || now_.may_have_anchors ? disks.size() : now_.rows};
  // Those that are known to sleep most likely have only zeros.
  const std::uint32_t known = now_.is_disturbed ? 0 : now_.rows;
  wake_by_spans(disks, {0, known});
  wake_by_spans(disks, {known, rows.end});
  wake_by_obstacles(stage, whole, disks, rows);
}

/// A sleeper may spin if nothing would change that spin.
bool Sleep::may_spin(const Columns& disks, std::uint32_t row) const {
  const Forcing forcing = forcing_of(physics_, disks, row);
  return !physics_.surfaces.has_friction &&
         (forcing.fixed_rotation || physics_.drag + forcing.drag == 0);
}

/// Wakes those whose velocity, spin or force has changed. The caller may have written to the spans
/// of `World::particles` at any time.
void Sleep::wake_by_spans(const Columns& disks, Range rows) {
  for (const Buffer<float>* const column : {&disks.vx, &disks.vy, &disks.spin}) {
    if (column->empty() || is_all_zero(std::span(*column).subspan(rows.begin, rows.size())))
      continue;
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      if ((*column)[row] != 0 && (column != &disks.spin || !may_spin(disks, row)))
        wake(island_of(disks.index[row]));
    }
  }
  if (!disks.has.force && now_.forces.empty()) return;
  for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
    const std::uint32_t index = disks.index[row];
    const Vec2 known = index < now_.forces.size() ? now_.forces[index] : Vec2{};
    const Vec2 change = disks.force(row) - known;
    if (!(std::abs(change.x) + std::abs(change.y) <=
          same_force * (std::abs(known.x) + std::abs(known.y))))
      wake(island_of(index));
  }
}

void Sleep::wake_by_obstacles(const Stage& stage, const Part& whole, const Columns& disks,
                              Range rows) {
  const Obstacles& obstacles = *stage.obstacles;
  const space::ChangeTracker& changes = obstacles.changes();
  for (const space::ChangeTracker::Dig& dig : changes.digs) {
    if (obstacles[dig.index].terrain == nullptr) continue;
    const Box area = obstacles.area_of(dig);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const Vec2d centre{disks.x[row], disks.y[row]};
      const Vec2d nearest = centre - nearest_shift(centre - area.centre(), whole.physics.period());
      if (touch(area.grown(disks.radius[row] * waking_size), {nearest, nearest}))
        wake(island_of(disks.index[row]));
    }
  }
  if (changes.changes().empty() && !obstacles.any_runs()) return;
  for (const Buffer<Support>* const supports : {&now_.supports, &more_supports_}) {
    for (const auto [obstacle, island] : *supports) {
      if (changes.has_changed(obstacle)) wake(island);
    }
  }

  Nearby nearby(obstacles);
  const auto circle_of = [&](std::size_t row) {
    return Ball{disks.x[row], disks.y[row], disks.radius[row] * waking_size};
  };
  obstacles.for_each_near(simd_, rows, circle_of, [&](std::uint32_t row, Few few) {
    if (rest_of(disks.index[row]) == Rest::awake) return;
    const auto [x, y, radius] = circle_of(row);
    const Course resting{{x, y}, {}, {}, radius, 0, whole.duration};
    for (const Near& near : nearby.find(resting.bounds(), (*stage.kinds)[disks.tag_of(row)], few)) {
      if ((near.solid->moves() || near.solid->has_running_surface() ||
           changes.has_changed(near.index)) &&
          comes_within(resting, near))
        wake(island_of(disks.index[row]));
    }
  });
}

void Sleep::sort_sleepers(const Stage& stage) {
  if (are_sorted_) return;
  const Columns& disks = *asleep_;
  static_cast<void>(sorted_.sort(stage.executor.sized_for(count_),
                                 {disks.x.data(), disks.y.data(), disks.radius.data()}, count_,
                                 {}));
  sleepers_.resize(count_);
  around_ = {};
  for (std::uint32_t at = 0; at < count_; ++at) {
    const std::uint32_t row = sorted_.origins()[at];
    sleepers_[at] = {disks.index[row], disks.tag_of(row)};
    around_.include(square_around(disks.x[row], disks.y[row], disks.radius[row] * waking_size));
  }
  patches_.set_budgets(std::span(disks.index).first(count_), now_.islands, now_.causes.size());
  are_sorted_ = true;
}

void Sleep::list_touched(const Stage& stage, const Columns& disks, const Tracks& tracks,
                         Range rows) {
  const Vec2 period = stage.search.period;
  const Area around{around_, period};
  SharedLog<std::uint32_t>::Pen pen(touched_);
  Tracks::Room room;
  for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
    const Ball cover = wrapped(tracks.covers().at(row), period);
    if (!around.touches(square_around(cover.x, cover.y, cover.radius)) ||
        anchors_.has(disks.index[row]))
      continue;
    const Kind& kind = (*stage.kinds)[disks.tag_of(row)];
    Track track;
    const auto look_at = [&](Range near) {
      for (std::uint32_t at = near.begin; at < near.end; ++at) {
        const auto [index, tag] = sleepers_[at];
        if (!is_asleep(index) || !pushing(kind, (*stage.kinds)[tag])) continue;
        if (track.empty()) track = tracks.track(row, room);
        if (touches(track, disks.radius[row], kind.pinned, sorted_.circles().at(at), period))
          pen.add(index);
      }
    };
    for (const Group& group : sorted_.grid().groups()) {
      const float margin = group.max_radius * (waking_size - 1);
      for_each_image(period, cover, group.max_radius + margin, [&](Ball image) {
        sorted_.grid().for_each_range_near(group, image.x, image.y, image.radius + margin, look_at);
      });
    }
  }
  pen.finish();
}

bool Sleep::wake_touched(const Stage& stage, const Links& links, const Columns& disks,
                         const Tracks& tracks, std::span<const std::uint32_t> overloaded) {
  if (disks.size() == 0) return false;
  sort_sleepers(stage);
  touched_.entries.clear();
  stage.executor.for_each_piece(disks.size(),
                                [&](Range rows) { list_touched(stage, disks, tracks, rows); });
  for (const std::uint32_t index : overloaded) touched_.entries.push_back(index);
  std::ranges::sort(touched_.entries);
  if (touched_.entries.empty()) return false;

  for (const std::uint32_t index : touched_.entries) {
    if (rest_of(index) == Rest::awake) continue;
    if (patches_.mark_around(index, *world_, physics_.period(), links, now_.islands, now_.marks)) {
      has_woken_ = now_.may_have_anchors = true;
    } else {
      wake(island_of(index));
    }
  }
  patches_.widen();
  return true;
}

}  // namespace carom::detail
