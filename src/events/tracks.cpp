#include "events/tracks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "grid/period.hpp"
#include "motion/images.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A fall is cut into straight lines that miss it by this many radii, but into no more than so
/// many.
constexpr double most_sag = 0.01;
constexpr double most_lines = 32;

/// How far a fall of that duration is from a straight line.
float sag_of(Vec2 gravity, float duration) {
  return (std::abs(gravity.x) + std::abs(gravity.y)) * duration * duration / 8;
}

/// The shares of the way from one place to the other between which `a` overlaps `b`. Both are
/// convex, so there is at most one such stretch.
std::optional<std::pair<double, double>> stretch_of(const Convex& a, Vec2d from, Vec2d to,
                                                    const Convex& b) {
  const Convex first = a.moved(from);
  const Convex last = a.moved(to);
  const bool starts_in = overlaps(first, b, Touching::ignored);
  const bool ends_in = overlaps(last, b, Touching::ignored);
  const auto way_in = starts_in ? std::nullopt : sweep(first, to - from, b);
  if (!starts_in && !ends_in && !way_in) return std::nullopt;
  const auto way_out = ends_in ? std::nullopt : sweep(last, from - to, b);

  double enter = starts_in ? 0 : 1;
  double leave = ends_in ? 1 : 0;
  if (way_in) enter = way_in->fraction;
  if (way_out) leave = 1 - way_out->fraction;
  return std::pair(enter, std::max(enter, leave));
}

/// The time is that of the corner before `next`, of that one, or between them.
Vec2d place_at(const Corner* next, float time) {
  const Corner& last = next[-1];
  if (time >= next->time) return next->at;
  return last.at +
         (next->at - last.at) * (double{time - last.time} / double{next->time - last.time});
}

}  // namespace

Box bounds_of(Track track) {
  Box bounds{track[0].at, track[0].at};
  for (const Corner& corner : track)
    bounds = {lower(bounds.low, corner.at), higher(bounds.high, corner.at)};
  return bounds;
}

void for_each_overlap(const Convex& a, Track of_a, const Convex& b, Track of_b, Vec2 period,
                      FunctionRef<void(Moment from, Moment to)> visit) {
  const float end = of_a.back().time;
  const auto moment = [&](float time, Vec2d offset, Vec2d of_other) {
    const Vec2 point = narrowed(contact(a.moved(offset), b).point + of_other);
    return Moment{time, {wrapped(point.x, period.x), wrapped(point.y, period.y)}};
  };
  if (of_a.size() == 1 || of_b.size() == 1) {
    const Vec2d offset = of_a.back().at - of_b.back().at;
    const Vec2d nearest = offset - nearest_shift(offset, period);
    if (overlaps(a.moved(nearest), b, Touching::ignored)) {
      const Moment now = moment(end, nearest, of_b.back().at);
      visit(now, now);
    }
    return;
  }
  const Corner* next_a = &of_a[1];
  const Corner* next_b = &of_b[1];
  Vec2d from = of_a[0].at - of_b[0].at;
  for (float time = 0; time < end;) {
    while (next_a->time <= time) ++next_a;
    while (next_b->time <= time) ++next_b;
    const float until = std::min(next_a->time, next_b->time);
    const Vec2d to = place_at(next_a, until) - place_at(next_b, until);
    const Vec2d shift = nearest_shift((from + to) / 2, period);
    if (const auto stretch = stretch_of(a, from - shift, to - shift, b)) {
      const auto moment_at = [&](double share) {
        const float then =
            std::min(until, static_cast<float>(double{time} * (1 - share) + double{until} * share));
        return moment(then, from + (to - from) * share - shift, place_at(next_b, then));
      };
      visit(moment_at(stretch->first), moment_at(stretch->second));
    }
    from = to;
    time = until;
  }
}

void Tracks::trace(const Executor& executor, const Sources& sources) {
  sources_ = sources;
  const Columns& disks = *sources.disks;
  const Vec2 period = sources.part->physics.period();
  const float sag =
      sources.starts.empty() ? 0 : sag_of(sources.part->physics.gravity(), sources.part->duration);
  const auto reach_to = [&](std::size_t row, Vec2 place) {
    const Vec2 offset = nearest_offset(place - Vec2{disks.x[row], disks.y[row]}, period);
    return disks.radius[row] + (std::abs(offset.x) + std::abs(offset.y) + sag);
  };

  covers_.resize(disks.size());
  first_turns_.resize(disks.size());
  executor.for_each_piece(disks.size(), [&](Range rows) {
    std::copy_n(&disks.x[rows.begin], rows.size(), &covers_.x[rows.begin]);
    std::copy_n(&disks.y[rows.begin], rows.size(), &covers_.y[rows.begin]);
    std::copy_n(&disks.radius[rows.begin], rows.size(), &covers_.radius[rows.begin]);
    std::fill_n(&first_turns_[rows.begin], rows.size(), none);
    if (sources.starts.empty()) return;
    for (std::size_t row = rows.begin; row < rows.end; ++row)
      covers_.radius[row] = reach_to(row, sources.starts[row]);
  });
  next_turns_.resize(sources.turns.size());
  for (auto place = static_cast<std::uint32_t>(sources.turns.size()); place-- > 0;) {
    constexpr std::uint32_t ahead = 8;
    const std::uint32_t soon = sources.turns[place - std::min(place, ahead)].row;
    prefetch(&first_turns_[soon]);
    const auto [row, time, x, y] = sources.turns[place];
    // In order of time: a disk's hits may have been told by several tiles.
    std::uint32_t* link = &first_turns_[row];
    while (*link != none && sources.turns[*link].time < time) link = &next_turns_[*link];
    next_turns_[place] = std::exchange(*link, place);
  }
  // Apart from the branches above, the CPU can wait for many rows at once.
  for (const auto [row, time, x, y] : sources.turns)
    covers_.radius[row] = std::max(covers_.radius[row], reach_to(row, {x, y}));
}

Track Tracks::track(std::uint32_t row, Room& room) const {
  const auto& [part, disks, starts, turns, constrained, first_asleep] = sources_;
  const Corner end{{disks->x[row], disks->y[row]}, part->duration};
  room.clear();
  room.push_back(starts.empty() ? end : Corner{widened(starts[row]), 0});
  if (starts.empty()) return room.items();

  const Physics& physics = part->physics;
  const Vec2 gravity = row >= first_asleep || (constrained != nullptr && constrained[row] != 0)
                           ? Vec2{}
                           : physics.gravity();
  const double allowed = most_sag * double{disks->radius[row]};
  const auto lead_to = [&](Corner next) {
    const Corner last = room.items().back();
    next = {next.at - nearest_shift(next.at - last.at, physics.period()),
            std::max(next.time, last.time)};
    const float duration = next.time - last.time;
    const auto lines = static_cast<int>(
        std::min(std::sqrt(double{sag_of(gravity, duration)} / allowed) + 1, most_lines));
    for (int done = 1; done < lines; ++done) {
      const double share = static_cast<double>(done) / lines;
      const Vec2d rise = widened(gravity) * (double{duration * duration} * share * (share - 1) / 2);
      room.push_back({last.at + (next.at - last.at) * share + rise,
                      last.time + duration * static_cast<float>(share)});
    }
    room.push_back(next);
  };
  for (std::uint32_t place = first_turns_[row]; place != none; place = next_turns_[place]) {
    const Journal::Turn& turn = turns[place];
    if (turn.time < end.time) lead_to({{turn.x, turn.y}, turn.time});
  }
  lead_to(end);
  return room.items();
}

}  // namespace carom::detail
