#include "dynamics/events/tracks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "dynamics/images.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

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
                      FunctionRef<void(float from, float to)> visit) {
  const float end = of_a.back().time;
  if (of_a.size() == 1 || of_b.size() == 1) {
    const Vec2d offset = of_a.back().at - of_b.back().at;
    if (overlaps(a.moved(offset - nearest_shift(offset, period)), b, Touching::ignored))
      visit(end, end);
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
      const auto time_at = [&](double share) {
        return std::min(until,
                        static_cast<float>(double{time} * (1 - share) + double{until} * share));
      };
      visit(time_at(stretch->first), time_at(stretch->second));
    }
    from = to;
    time = until;
  }
}

void Tracks::trace(const Executor& executor, const Part& part, std::span<const Vec2> starts,
                   std::span<const Journal::Turn> turns, const Columns& disks) {
  // Each row's cursor starts behind its first corner, and ends where the next row starts.
  const std::uint32_t own = starts.empty() ? 1 : 2;
  firsts_.assign(disks.size() + 1, 0);
  std::uint32_t* const cursors = firsts_.data() + 1;
  for (const Journal::Turn& turn : turns) ++cursors[turn.row];
  std::uint32_t total = 0;
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    total += std::exchange(cursors[row], total + own - 1) + own;
  }
  corners_.resize(total);
  for (const auto [row, time, x, y] : turns) corners_[cursors[row]++] = {{x, y}, time};
  for (std::uint32_t row = 0; row < disks.size(); ++row) ++cursors[row];

  const Vec2 period = part.physics.period();
  executor.for_each_piece(disks.size(), [&](Range rows) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const std::span track(&corners_[firsts_[row]], firsts_[row + 1] - firsts_[row]);
      track.back() = {{disks.x[row], disks.y[row]}, part.duration};
      if (starts.empty()) continue;
      track.front() = {widened(starts[row]), 0};
      for (std::size_t at = 1; at < track.size(); ++at) {
        Corner& corner = track[at];
        corner.at = corner.at - nearest_shift(corner.at - track[at - 1].at, period);
        corner.time = std::clamp(corner.time, track[at - 1].time, part.duration);
      }
      // A turn at the very end must not stand in for the end itself.
      for (Corner& corner : track) {
        if (corner.time == part.duration) corner.at = track.back().at;
      }
    }
  });
}

}  // namespace carom::detail
