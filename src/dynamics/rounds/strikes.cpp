// What the rounds do about hits besides their impulses: they report them, and remove disks.

#include <algorithm>

#include "dynamics/images.hpp"
#include "dynamics/rounds/rounds.hpp"

namespace carom::detail {
namespace {

/// b's centre less a's.
Vec2 offset_at(const Part& part, const Path& a, const Path& b, float time) {
  const Vec2 offset = Vec2{b.x - a.x, b.y - a.y} + Vec2{b.vx - a.vx, b.vy - a.vy} * time;
  return nearest_offset(offset, part.physics.period());
}

}  // namespace

void Rounds::before_strikes(Share& share) {
  if (at_obstacles_.is_on()) {
    for (const Hit& hit : share.at_walls) at_obstacles_.prefetch_obstacle(hit.rows.a);
    for (const Hit& hit : share.won) {
      for (const std::uint32_t row : {hit.rows.a, hit.rows.b}) {
        at_obstacles_.before_hit(row, paths_[row], hit.time, is_member(row), share.doubts);
      }
    }
  }
  if (!step_->journal->wants_hits()) return;
  for (const Hit& hit : share.won) {
    __builtin_prefetch(disks_.index + hit.rows.a);
    __builtin_prefetch(disks_.index + hit.rows.b);
  }
  Journal::Writer writer(*step_->journal);
  for (const Hit& hit : share.won) report(hit, writer);
  writer.finish();
}

void Rounds::report(const Hit& hit, Journal::Writer& writer) const {
  const Path& a = paths_[hit.rows.a];
  const Path& b = paths_[hit.rows.b];
  writer.between({hit.rows, a.at(hit.time, part_.physics.gravity()),
                  offset_at(part_, a, b, hit.time), a.radius, b.radius},
                 hit.time, {b.vx - a.vx, b.vy - a.vy}, a.mass, b.mass);
}

/// A disk that is gone meets nothing. It stays in the columns until the step is over.
void Rounds::stop_removed(const Share& share) {
  if (!step_->kinds->has_removed_on_hit()) return;
  for (const std::uint32_t row : share.struck) {
    if ((disks_.tag[row] & gone) == 0) continue;
    Path& path = paths_[row];
    path.x += std::exchange(path.vx, 0.0F) * path.since;
    path.y += std::exchange(path.vy, 0.0F) * path.since;
  }
}

/// A disk that a hit removes has one at once with a disk that it starts in, whichever way it moves.
/// That takes the place of whatever was foreseen for the two, from the hit `first` on.
void Rounds::foresee_point_blank(Share& share, const Buffer<Pair>& pairs, std::size_t first) const {
  const auto start_of = [&](Pair pair) {
    return std::max(paths_[pair.a].since, paths_[pair.b].since);
  };
  const auto is_point_blank = [&](Pair pair) {
    if (!is_removed_on_hit(pair.a) && !is_removed_on_hit(pair.b)) return false;
    const Path& a = paths_[pair.a];
    const Path& b = paths_[pair.b];
    const auto [x, y] = offset_at(part_, a, b, start_of(pair));
    return x * x + y * y < (a.radius + b.radius) * (a.radius + b.radius);
  };
  share.drop_foreseen(first, [&](const Hit& hit) { return is_point_blank(hit.rows); });
  for (const Pair pair : pairs) {
    if (is_point_blank(pair)) share.foreseen.push_back({start_of(pair), pair, HUGE_VALF});
  }
}

}  // namespace carom::detail
