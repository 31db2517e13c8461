#include "dynamics/events/sensors.hpp"

#include <algorithm>
#include <array>

#include "dynamics/obstacles/obstacles.hpp"
#include "geometry/shapes.hpp"
#include "grid/period.hpp"
#include "space/cover.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A track is covered by circles that span about this many mean radii, and by no more than so many
/// for each of its straight lines.
constexpr double radii_per_cover = 8;
constexpr double most_covers = 64;

Convex circle_of(float radius) { return {Convex::Kind::circle, {}, {}, radius}; }

Overlap::Side side_of(std::uint32_t code, const Kind& kind) {
  return {{code, kind.layer}, kind.sensor, kind.sensor && kind.removed_on_hit};
}

Overlap overlap_of(Overlap::Side a, Overlap::Side b, float from, float to, bool is_at_end) {
  if (b.who.code < a.who.code) std::swap(a, b);
  return {a, b, from, to, is_at_end};
}

std::array<Corner, 2> track_of(const Near& near, const Part& part) {
  return {Corner{near.offset(part.in_step(0)), 0},
          Corner{near.offset(part.in_step(part.duration)), part.duration}};
}

}  // namespace

void Sensors::begin_step(const Kinds& kinds, const Obstacles& obstacles, Layers reported,
                         bool are_swept) {
  clear();
  rule_ = {.is_sensing = true, .reported = reported};
  are_swept_ = are_swept;
  among_disks_ = false;
  bool may_report = false;
  if (kinds.has_sensor()) {
    layering_.update(kinds, rule_);
    among_disks_ = std::ranges::any_of(kinds.in_use(),
                                       [&](std::uint32_t tag) { return layering_.meets_any(tag); });
    may_report = reported != 0 || kinds.has_removed_on_hit();
  }
  with_obstacles_ =
      (may_report && obstacles.has_any()) || (reported != 0 && !obstacles.sensors().empty());
}

void Sensors::watch(const Step& step, const Part& part, std::span<const Vec2> starts,
                    const Columns& disks) {
  tracks_.trace(step.executor, part, are_swept_ ? starts : std::span<const Vec2>(),
                step.journal->turns.entries, disks);
  if (among_disks_) watch_disks(step, part, disks);
  if (!with_obstacles_) return;
  watch_obstacles(step, part, disks);
  watch_among_obstacles(step, part);
}

Sensors::Side Sensors::disk_side(const Step& step, const Columns& disks, std::uint32_t row) const {
  return {side_of(disks.index[row], (*step.kinds)[disks.tag_of(row)]), circle_of(disks.radius[row]),
          tracks_[row]};
}

void Sensors::cover_tracks(const Step& step, const Columns& disks) {
  double sum = 0;
  for (const float radius : disks.radius) sum += double{radius};
  const double longest = radii_per_cover * sum / disks.size();
  const float largest = largest_radius_in(step.search.period);

  cover_rows_.clear();
  covers_.resize(0);
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    if (!layering_.meets_any(disks.tag[row] & ~gone)) continue;
    const auto cover = [&](Vec2d from, Vec2d to) {
      const Ball ball = space::ball_around({from, to, disks.radius[row]});
      cover_rows_.push_back(row);
      covers_.x.push_back(ball.x);
      covers_.y.push_back(ball.y);
      covers_.radius.push_back(std::min(ball.radius, largest));
    };
    const Track track = tracks_[row];
    const Box bounds = bounds_of(track);
    if (bounds.size().x + bounds.size().y <= longest) {
      cover(bounds.low, bounds.high);
      continue;
    }
    for (std::size_t at = 1; at < track.size(); ++at) {
      const Vec2d from = track[at - 1].at;
      const Vec2d way = track[at].at - from;
      const auto count = static_cast<int>(std::min(length(way) / longest + 1, most_covers));
      for (int done = 0; done < count; ++done) {
        cover(from + way * done / count, from + way * (done + 1) / count);
      }
    }
  }
}

void Sensors::watch_disks(const Step& step, const Part& part, const Columns& disks) {
  cover_tracks(step, disks);
  const auto count = static_cast<std::uint32_t>(cover_rows_.size());
  const Executor executor = step.executor.sized_for(count);
  const auto tag_of = [&](std::uint32_t cover) { return disks.tag[cover_rows_[cover]] & ~gone; };
  if (sorted_.sort(executor, covers_.view(), count, step.search.period, largest_radius,
                   layering_.classes(executor, count, tag_of, cover_classes_))) {
    fail("this step takes a disk beyond float32's range");
  }
  find_pairs(executor, sorted_.grid(), sorted_.circles(), step.search, strips_);

  executor.for_each(strips_.size(), [&](std::size_t number) {
    Pen pen(overlaps_);
    for (const Pair pair : strips_[number].pairs) {
      const std::uint32_t a = sorted_.origins()[pair.a];
      const std::uint32_t b = sorted_.origins()[pair.b];
      if (cover_rows_[a] == cover_rows_[b] || !layering_.meet(tag_of(a), tag_of(b))) continue;
      Side first = disk_side(step, disks, cover_rows_[a]);
      Side second = disk_side(step, disks, cover_rows_[b]);
      // So that the rounding does not depend on which of the two has found the other.
      if (second.side.who.code < first.side.who.code) std::swap(first, second);
      for_each_overlap(first.hull, first.track, second.hull, second.track, step.search.period,
                       [&](float from, float to) {
                         pen.add(overlap_of(first.side, second.side, part.share_at(from),
                                            part.share_at(to), !are_swept_));
                       });
    }
    pen.finish();
  });
}

/// Masks are tested once the step is over, as the shapes that they are then.
void Sensors::watch_obstacle(const Step& step, const Part& part, const Side& other,
                             const Near& near, Pen& pen) const {
  const Obstacles& obstacles = *step.obstacles;
  const Overlap::Side own = side_of(Who::obstacle + near.index, near.solid->kind);
  const std::uint32_t code = other.side.who.code;
  const bool is_disk = code < Who::obstacle;
  if (near.solid->is_mask || (!is_disk && obstacles[code - Who::obstacle].is_mask)) {
    if (part.to < 1) return;
    Shape shape =
        is_disk ? Circle{narrowed(other.track.back().at), static_cast<float>(other.hull.radius)}
                : obstacles.shape_at_end(code - Who::obstacle);
    shift(shape, narrowed(-near.shift));
    if (shapes_overlap(shape, obstacles.shape_at_end(near.index), Touching::ignored)) {
      pen.add(overlap_of(own, other.side, 1, 1, true));
    }
    return;
  }
  const std::array<Corner, 2> track = track_of(near, part);
  for_each_overlap(
      other.hull, other.track, near.solid->hull, Track(track).last(are_swept_ ? 2 : 1), {},
      [&](float from, float to) {
        pen.add(overlap_of(own, other.side, part.share_at(from), part.share_at(to), !are_swept_));
      });
}

void Sensors::watch_obstacles(const Step& step, const Part& part, const Columns& disks) {
  const bool has_sensor = !step.obstacles->sensors().empty();
  step.executor.for_each_piece(disks.size(), [&](Range rows) {
    Nearby nearby(*step.obstacles);
    Pen pen(overlaps_);
    const auto circle_of = [&](std::size_t row) {
      const Box bounds = bounds_of(tracks_[static_cast<std::uint32_t>(row)]);
      const Vec2 middle = narrowed(bounds.centre());
      const Vec2 size = narrowed(bounds.size());
      return Ball{middle.x, middle.y, disks.radius[row] + (size.x + size.y) / 2};
    };
    step.obstacles->for_each_near(
        step.executor.simd(), rows, circle_of, [&](std::uint32_t row, Few few) {
          const Kind& kind = (*step.kinds)[disks.tag_of(row)];
          if (!has_sensor && !kind.sensor) return;
          for (const Near& near :
               nearby.find(bounds_of(tracks_[row]).grown(disks.radius[row]), kind, few, rule_)) {
            watch_obstacle(step, part, disk_side(step, disks, row), near, pen);
          }
        });
    pen.finish();
  });
}

void Sensors::watch_among_obstacles(const Step& step, const Part& part) {
  const Obstacles& obstacles = *step.obstacles;
  step.executor.for_each_piece(obstacles.sensors().size(), [&](Range piece) {
    Nearby nearby(obstacles);
    Pen pen(overlaps_);
    for (const std::uint32_t index : obstacles.sensors().subspan(piece.begin, piece.size())) {
      const Solid& sensor = obstacles[index];
      const std::array<Corner, 2> track = track_of({&sensor, {}, index}, part);
      const Box way = bounds_of(track);
      const Box own = sensor.hull.bounds();
      const Side side{side_of(Who::obstacle + index, sensor.kind), sensor.hull, track};
      for (const Near& near :
           nearby.find({own.low + way.low, own.high + way.high}, sensor.kind, unknown, rule_)) {
        if (!near.solid->kind.sensor || index < near.index)
          watch_obstacle(step, part, side, near, pen);
      }
    }
    pen.finish();
  });
}

}  // namespace carom::detail
