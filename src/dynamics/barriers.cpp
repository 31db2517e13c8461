// Where the rounds meet the walls and the obstacles.

#include "dynamics/rounds.hpp"
#include "dynamics/wall_impacts.hpp"

namespace carom::detail {

std::optional<Hit> Rounds::foresee_wall(std::uint32_t row, bool may_last) const {
  const Path& path = paths_[row];
  const auto time = time_of_wall_impact(part_, path);
  if (!time) return std::nullopt;
  const bool settles = may_last && may_join(part_, path) &&
                       settles_on_wall(part_, path, disks_.material_of(row), *time);
  return Hit{settles ? Hit::stuck : *time,
             {row, row},
             2 * path.radius / (std::abs(path.vx) + std::abs(path.vy))};
}

/// Gives each disk at most one hit: its first.
void Rounds::foresee_barriers(Share& share, const Askers& disks, bool is_first) const {
  const Circles& reaches = disks.circles;
  Buffer<std::uint32_t>& near_walls = share.near_walls;
  near_walls.resize(disks.count);
  near_walls.resize(kernel_->near_walls(part_, reaches.x, reaches.y, reaches.radius, disks.count,
                                        near_walls.data()));
  const auto is_gone = [&](std::uint32_t row) { return (disks_.tag_of(row) & gone) != 0; };
  const auto may_last = [&](std::uint32_t row) { return is_first && !is_removed_on_hit(row); };
  if (!at_obstacles_.is_on()) {
    for (const std::uint32_t at : near_walls) {
      const std::uint32_t row = disks.ids[at];
      if (is_gone(row)) continue;
      if (const auto hit = foresee_wall(row, may_last(row))) share.foreseen.push_back(*hit);
    }
    return;
  }

  Nearby nearby(*step_->obstacles);
  near_walls.push_back(disks.count);
  const std::uint32_t* next_near_wall = near_walls.data();
  for (std::uint32_t at = 0; at < disks.count; ++at) {
    const std::uint32_t row = disks.ids[at];
    const bool is_near_wall = *next_near_wall == at;
    next_near_wall += is_near_wall ? 1 : 0;
    if (is_gone(row) || (is_first && !members_->empty() && members_->has(row))) continue;
    std::optional<Hit> hit = at_obstacles_.foresee(row, paths_[row], may_last(row), nearby);
    if (is_near_wall) {
      const auto at_wall = foresee_wall(row, may_last(row));
      if (at_wall && (!hit || at_wall->time < hit->time)) hit = at_wall;
    }
    if (hit) share.foreseen.push_back(*hit);
  }
}

void Rounds::take_barriers(Share& share) {
  if (share.at_walls.empty()) return;
  Nearby nearby(*step_->obstacles);
  Journal::Writer writer(*step_->journal);
  for (const std::uint32_t row : share.at_walls) {
    Path& path = paths_[row];
    if (at_obstacles_.is_on()) {
      at_obstacles_.before_hit(row, path, path.since, false, share.doubts);
      const auto bump = at_obstacles_.next(row, path, nearby);
      if (bump && at_obstacles_.time_of(*bump, path) <=
                      time_of_wall_impact(part_, path).value_or(HUGE_VALF)) {
        if (!at_obstacles_.bounce(row, *bump, path, writer, share.doubts))
          share.recruits.push_back(row);
        continue;
      }
    }
    const Vec2 push = bounce_off_wall(part_, disks_, row, path);
    if (!step_->journal->wants_hits()) continue;
    const float size = std::abs(push.x) + std::abs(push.y);
    writer.against(row, Who::wall, path.since, path.at(path.since, part_.physics.gravity()),
                   size > 0 ? push / size : Vec2{1, 0}, size);
  }
  writer.finish();
}

/// For rounds that stop short.
void Rounds::doubt_foreseen() {
  if (!at_obstacles_.is_on()) return;
  for (const std::uint32_t number : busy_) {
    Share& share = shares_[number];
    for (const Hit& hit : share.foreseen) {
      const auto [a, b] = hit.rows;
      if (a == b) at_obstacles_.doubt(a, paths_[a], true, share.doubts);
    }
  }
}

void Rounds::guard(const Executor& executor, const Strips& strips, Columns& disks,
                   Statistics& statistics) {
  if (!at_obstacles_.is_on()) return;
  std::size_t count = 0;
  for (const Share& share : std::span(shares_).first(strips.size())) count += share.doubts.size();
  if (count == 0) return;

  std::atomic<std::uint64_t> bounces = 0;
  executor.sized_for(count).for_each(strips.size(), [&](std::size_t number) {
    Guard guard(*step_, part_, disks_);
    for (const Guard::Way& way : shares_[number].doubts) {
      guard.keep_out(way);
      if (disks.has.wraps) disks.wrap({way.row, way.row + 1}, part_.physics.period());
    }
    add_if_any(bounces, guard.finish());
  });
  statistics.wall_collisions += bounces;
}

}  // namespace carom::detail
