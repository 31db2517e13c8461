#include "events/sensors.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "grid/period.hpp"
#include "obstacles/nearby.hpp"
#include "space/cover.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A track is covered by circles that span about this many mean radii, and by no more than so many
/// for each of its straight lines.
constexpr double radii_per_cover = 8;
constexpr double most_covers = 64;

/// While fewer than one disk in this many is a sensor, it pays to rule out the disks far from them.
constexpr std::size_t disks_per_rare_sensor = 32;

Convex circle_of(float radius) { return {Convex::Kind::circle, {}, {}, radius}; }

Overlap::Side side_of(std::uint32_t code, const Kind& kind) {
  return {{code, kind.layer}, kind.sensor, kind.sensor && kind.removed_on_hit};
}

Overlap overlap_of(Overlap::Side a, Overlap::Side b, const Part& part, Moment from, Moment to,
                   bool is_at_end) {
  if (b.who.code < a.who.code) std::swap(a, b);
  a.is_used_up &= !b.is_sensor;
  b.is_used_up &= !a.is_sensor;
  return {a, b, part.share_at(from.time), part.share_at(to.time), from.point, to.point, is_at_end};
}

/// A disk's track beside the hull of an obstacle that does not keep behind planes. Each line is
/// short enough to be nearly straight there, and to meet an arc only once.
Track seen_from(const Near& near, const Part& part, Track track, double radius,
                Tracks::Room& room) {
  constexpr double most_lines = 512;
  const auto add = [&](Vec2d at, float time) {
    room.push_back({near.to_start(at, part.in_step(time)), time});
  };
  add(track[0].at, track[0].time);
  for (std::size_t at = 1; at < track.size(); ++at) {
    const auto [from, since] = track[at - 1];
    const auto [to, until] = track[at];
    const double way = length(to - from) + near.solid->top_speed() * double{until - since};
    const auto lines = static_cast<int>(std::min(way / radius + 1, most_lines));
    for (int done = 1; done < lines; ++done) {
      const double share = static_cast<double>(done) / lines;
      add(from + (to - from) * share,
          std::min(until, since + (until - since) * static_cast<float>(share)));
    }
    add(to, until);
  }
  return room.items();
}

std::array<Corner, 2> track_of(const Near& near, const Part& part) {
  return {Corner{near.offset(part.in_step(0)), 0},
          Corner{near.offset(part.in_step(part.duration)), part.duration}};
}

/// Calls `visit` with convex pieces that make up all of a mask within the box. Rows that are alike
/// there make one piece, so the inside of a large mask is cheap.
void for_each_block(const Shape& mask, const Box& within, FunctionRef<void(const Convex&)> visit) {
  std::optional<Box> block;
  for_each_piece(mask, within, {}, [&](const Convex& run) {
    Box next = run.bounds();
    next.low.x = std::max(next.low.x, within.low.x);
    next.high.x = std::min(next.high.x, within.high.x);
    if (!(next.low.x < next.high.x)) return go_on;
    if (block && block->low.x == next.low.x && block->high.x == next.high.x &&
        block->high.y == next.low.y) {
      block->high = next.high;
    } else if (const auto done = std::exchange(block, next)) {
      visit(Convex::of(*done));
    }
    return go_on;
  });
  if (block) visit(Convex::of(*block));
}

}  // namespace

void Sensors::begin_step(const Kinds& kinds, const Obstacles& obstacles, Layers reported,
                         bool are_swept) {
  clear();
  rule_ = {.is_sensing = true, .reported = reported};
  are_swept_ = are_swept;
  among_disks_ = with_obstacles_ = false;
  if (kinds.has_sensor()) layering_.update(kinds, rule_);
  for (const std::uint32_t tag : kinds.in_use()) {
    const Kind& kind = kinds[tag];
    among_disks_ |= kinds.has_sensor() && layering_.meets_any(tag);
    with_obstacles_ = with_obstacles_ ||
                      (obstacles.has_solid() && rule_(kind, obstacles.solids_as_one())) ||
                      (!obstacles.sensors().empty() && rule_(kind, obstacles.sensors_as_one()));
  }
  among_obstacles_ = !obstacles.sensors().empty() && reported != 0;
}

void Sensors::watch(const Stage& stage, const Tracks::Sources& sources) {
  if (follows_disks()) tracks_.trace(stage.executor, sources);
  if (among_disks_) watch_disks(stage, *sources.part, *sources.disks);
  if (with_obstacles_) watch_obstacles(stage, *sources.part, *sources.disks);
  if (among_obstacles_) watch_among_obstacles(stage, *sources.part);
}

Sensors::Side Sensors::disk_side(const Stage& stage, const Columns& disks, std::uint32_t row,
                                 Tracks::Room& room) const {
  return {side_of(disks.index[row], (*stage.kinds)[disks.tag_of(row)]),
          circle_of(disks.radius[row]), tracks_.track(row, room)};
}

void Sensors::add_covers(const Columns& disks, std::uint32_t row, double longest, float largest,
                         Tracks::Room& room) {
  const auto add = [&](Ball ball) {
    cover_rows_.push_back(row);
    covers_.x.push_back(ball.x);
    covers_.y.push_back(ball.y);
    covers_.radius.push_back(std::min(ball.radius, largest));
  };
  const Ball whole = tracks_.covers().at(row);
  if (2 * double{whole.radius - disks.radius[row]} <= longest && whole.radius < largest) {
    add({whole.x, whole.y, space::with_margin(whole.radius)});
    return;
  }
  const Track track = tracks_.track(row, room);
  if (track.size() == 1) add(whole);
  for (std::size_t at = 1; at < track.size(); ++at) {
    const Vec2d from = track[at - 1].at;
    const Vec2d way = track[at].at - from;
    const auto count = static_cast<int>(std::min(length(way) / longest + 1, most_covers));
    for (int done = 0; done < count; ++done) {
      add(space::ball_around(
          {from + way * done / count, from + way * (done + 1) / count, disks.radius[row]}));
    }
  }
}

void Sensors::cover_tracks(const Stage& stage, const Columns& disks) {
  constexpr std::uint32_t samples = 64;
  double sum = 0;
  for (std::uint32_t sample = 0; sample < samples; ++sample)
    sum += double{disks.radius[Range{0, disks.size()}.slice(sample, samples).begin]};
  const double longest = radii_per_cover * sum / samples;
  const float largest = largest_radius_in(stage.search.period);
  Tracks::Room room;
  const auto add_if = [&](std::uint32_t row, bool is_sensor) {
    const std::uint32_t tag = kind_number(disks.tag[row]);
    if ((*stage.kinds)[tag].sensor == is_sensor && layering_.meets_any(tag))
      add_covers(disks, row, longest, largest, room);
  };

  cover_rows_.clear();
  covers_.resize(0);
  for (std::uint32_t row = 0; row < disks.size(); ++row) add_if(row, true);
  if (cover_rows_.size() * disks_per_rare_sensor > disks.size() || stage.search.period != Vec2{}) {
    for (std::uint32_t row = 0; row < disks.size(); ++row) add_if(row, false);
    return;
  }
  items_.clear();
  for (std::uint32_t at = 0; at < cover_rows_.size(); ++at) {
    items_.push_back({circle_of(covers_.radius[at]).moved({covers_.x[at], covers_.y[at]}), 0, at});
  }
  sensor_grid_.build(items_);
  const Range all{0, disks.size()};
  for (std::uint32_t number = 0; number < all.pieces(CircleBlock::capacity); ++number) {
    const Range rows = all.piece(number, CircleBlock::capacity);
    CircleBlock block;
    block.fill(rows, [&](std::size_t row) { return tracks_.covers().at(row); });
    Marks marks;
    sensor_grid_.mark_near(stage.executor.simd(), block, rows.size(), marks);
    marks.for_each([&](std::uint32_t at) { add_if(rows.begin + at, false); });
  }
}

void Sensors::watch_disks(const Stage& stage, const Part& part, const Columns& disks) {
  cover_tracks(stage, disks);
  const auto count = static_cast<std::uint32_t>(cover_rows_.size());
  const Executor executor = stage.executor.sized_for(count);
  const auto tag_of = [&](std::uint32_t cover) {
    return kind_number(disks.tag[cover_rows_[cover]]);
  };
  if (sorted_.sort(executor, covers_.view(), count, stage.search.period, largest_radius,
                   layering_.classes(executor, count, tag_of, cover_classes_))) {
    fail("this step takes a disk beyond float32's range");
  }
  find_pairs(executor, sorted_.grid(), sorted_.circles(), stage.search, strips_);

  executor.for_each(strips_.size(), [&](std::size_t number) {
    Pen pen(overlaps_);
    std::array<Tracks::Room, 2> rooms;
    for (const Pair pair : strips_[number].pairs) {
      const std::uint32_t a = sorted_.origins()[pair.a];
      const std::uint32_t b = sorted_.origins()[pair.b];
      if (cover_rows_[a] == cover_rows_[b] || !layering_.meet(tag_of(a), tag_of(b))) continue;
      Side first = disk_side(stage, disks, cover_rows_[a], rooms[0]);
      Side second = disk_side(stage, disks, cover_rows_[b], rooms[1]);
      // So that the rounding does not depend on which of the two has found the other.
      if (second.side.who.code < first.side.who.code) std::swap(first, second);
      for_each_overlap(first.hull, first.track, second.hull, second.track, stage.search.period,
                       [&](Moment from, Moment to) {
                         pen.add(overlap_of(first.side, second.side, part, from, to, !are_swept_));
                       });
    }
    pen.finish();
  });
}

/// Two obstacles are tested only once the step is over if one is a mask or an arc, turns or
/// oscillates.
void Sensors::watch_obstacle(const Stage& stage, const Part& part, const Side& other,
                             const Near& near, Pen& pen) const {
  const Obstacles& obstacles = *stage.obstacles;
  const Overlap::Side own = side_of(Who::obstacle + near.index, near.solid->kind);
  Overlap::Side visitor = other.side;
  visitor.is_used_up &= !near.solid->is_one_way();
  const std::uint32_t code = other.side.who.code;
  const auto is_intricate = [](const Solid& solid) {
    return solid.is_mask || !solid.keeps_behind_planes();
  };
  if (code >= Who::obstacle &&
      (is_intricate(*near.solid) || is_intricate(obstacles[code - Who::obstacle]))) {
    if (part.to < 1) return;
    Shape shape = obstacles.shape_at_end(code - Who::obstacle);
    shift(shape, narrowed(-near.shift));
    if (shapes_overlap(shape, obstacles.shape_at_end(near.index), Touching::ignored)) {
      const Moment end{part.duration,
                       narrowed(other.hull.bounds().centre() + other.track.back().at)};
      pen.add(overlap_of(own, visitor, part, end, end, true));
    }
    return;
  }
  if (!near.solid->keeps_behind_planes()) {
    Tracks::Room room;
    const std::array still{Corner{{}, 0}, Corner{{}, part.duration}};
    const auto in_world = [&](Moment moment) {
      return Moment{moment.time,
                    narrowed(near.from_start(widened(moment.point), part.in_step(moment.time)))};
    };
    for_each_overlap(
        other.hull, seen_from(near, part, other.track, other.hull.radius, room), near.solid->hull,
        Track(still).last(are_swept_ ? 2 : 1), {}, [&](Moment from, Moment to) {
          pen.add(overlap_of(own, visitor, part, in_world(from), in_world(to), !are_swept_));
        });
    return;
  }
  std::array<Corner, 2> track = track_of(near, part);
  const auto watch_hull = [&](const Convex& hull) {
    for_each_overlap(other.hull, other.track, hull, Track(track).last(are_swept_ ? 2 : 1), {},
                     [&](Moment from, Moment to) {
                       pen.add(overlap_of(own, visitor, part, from, to, !are_swept_));
                     });
  };
  if (!near.solid->is_mask) {
    watch_hull(near.solid->hull);
    return;
  }
  // Its pixels are placed as the step ends, and its hull as that starts.
  const Shape mask = obstacles.shape_at_end(near.index);
  const Vec2d back = near.solid->hull.bounds().low - hull_of(mask).bounds().low;
  for (Corner& corner : track) corner.at = corner.at + back;
  const Box way = bounds_of(other.track).grown(2 * other.hull.radius);
  const Box own_way = bounds_of(track);
  for_each_block(mask, {way.low - own_way.high, way.high - own_way.low}, watch_hull);
}

void Sensors::watch_obstacles(const Stage& stage, const Part& part, const Columns& disks) {
  const bool has_sensor = !stage.obstacles->sensors().empty();
  stage.executor.for_each_piece(disks.size(), [&](Range rows) {
    Nearby nearby(*stage.obstacles);
    Pen pen(overlaps_);
    Tracks::Room room;
    const auto cover_of = [covers = tracks_.covers()](std::size_t row) { return covers.at(row); };
    const auto watch_disk = [&](std::uint32_t row, Few few) {
      const Kind& kind = (*stage.kinds)[disks.tag_of(row)];
      const auto senses = [&](std::uint32_t index) {
        return rule_(kind, (*stage.obstacles)[index].kind);
      };
      const bool may_sense =
          few.is_known() ? senses(few.first) || senses(few.second) : has_sensor || kind.sensor;
      if (!may_sense) return;
      const Side disk = disk_side(stage, disks, row, room);
      const Box way = bounds_of(disk.track).grown(disks.radius[row]);
      for (const Near& near : nearby.find(way, kind, few, rule_))
        watch_obstacle(stage, part, disk, near, pen);
    };
    stage.obstacles->for_each_near(stage.executor.simd(), rows, cover_of, watch_disk);
    pen.finish();
  });
}

void Sensors::watch_among_obstacles(const Stage& stage, const Part& part) {
  const Obstacles& obstacles = *stage.obstacles;
  stage.executor.for_each_piece(obstacles.sensors().size(), [&](Range piece) {
    Nearby nearby(obstacles);
    Pen pen(overlaps_);
    for (const std::uint32_t index : obstacles.sensors().subspan(piece.begin, piece.size())) {
      const Solid& sensor = obstacles[index];
      const std::array<Corner, 2> track = track_of({&sensor, {}, index}, part);
      const Box way = bounds_of(track);
      const Box own = sensor.hull.bounds().grown(
          sensor.swerves() ? sensor.drive->farthest_in(part.in_step(part.duration)) : 0);
      const Side side{side_of(Who::obstacle + index, sensor.kind), sensor.hull, track};
      for (const Near& near :
           nearby.find({own.low + way.low, own.high + way.high}, sensor.kind, unknown, rule_)) {
        if (!near.solid->kind.sensor || index < near.index)
          watch_obstacle(stage, part, side, near, pen);
      }
    }
    pen.finish();
  });
}

}  // namespace carom::detail
