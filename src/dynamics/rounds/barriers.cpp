// Where the rounds meet the walls and the obstacles.

#include "dynamics/motion/wall_impacts.hpp"
#include "dynamics/rounds/rounds.hpp"

namespace carom::detail {
namespace {

/// For a disk whose hit at a wall, if it has one, is the last of those.
void add_if_first(const Hit& hit, Buffer<Hit>& hits) {
  if (hits.empty() || hits.end()[-1].rows != hit.rows) {
    hits.push_back(hit);
  } else if (hit.time <= hits.end()[-1].time) {
    hits.end()[-1] = hit;
  }
}

}  // namespace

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
void Rounds::foresee_barriers(Share& share, const Askers& disks, bool is_first) {
  const Circles& reaches = disks.circles;
  Buffer<std::uint32_t>& near_walls = share.near_walls;
  near_walls.resize(disks.count);
  near_walls.resize(kernel_->near_walls(part_, reaches.x, reaches.y, reaches.radius, disks.count,
                                        near_walls.data()));
  const auto is_gone = [&](std::uint32_t row) { return (disks_.tag_of(row) & gone) != 0; };
  const auto may_last = [&](std::uint32_t row) { return is_first && !is_removed_on_hit(row); };
  const std::uint32_t* next = near_walls.begin();
  const auto foresee_walls_before = [&](std::uint32_t end) {
    for (; next != near_walls.end() && *next < end; ++next) {
      const std::uint32_t row = disks.ids[*next];
      if (is_gone(row)) continue;
      if (const auto hit = foresee_wall(row, may_last(row))) share.foreseen.push_back(*hit);
    }
  };

  if (at_obstacles_.is_on()) {
    // A reach leaves out gravity.
    const Vec2 half_fall = part_.physics.gravity() * (part_.duration * part_.duration / 4);
    const float sway = std::abs(half_fall.x) + std::abs(half_fall.y);
    const auto circle_of = [&](std::size_t at) {
      return Ball{reaches.x[at] + half_fall.x, reaches.y[at] + half_fall.y,
                  reaches.radius[at] + sway};
    };
    Nearby nearby(*step_->obstacles);
    std::array<Obstacles::Candidate, CircleBlock::capacity> room;
    const Range all{0, disks.count};
    for (std::uint32_t number = 0; number < all.pieces(CircleBlock::capacity); ++number) {
      const std::span near = step_->obstacles->list_near(
          executor().simd(), all.piece(number, CircleBlock::capacity), circle_of, room.data());
      for (const auto [at, few] : at_obstacles_.sift(near, disks.ids, paths_.data(), is_first)) {
        const std::uint32_t row = disks.ids[at];
        if (is_gone(row) || (is_first && is_member(row))) continue;
        const auto hit = at_obstacles_.foresee(row, paths_[row], may_last(row), few, nearby);
        if (!hit) continue;
        foresee_walls_before(at + 1);
        add_if_first(*hit, share.foreseen);
      }
    }
  }
  foresee_walls_before(disks.count);
}

void Rounds::take_barriers(Share& share) {
  if (share.at_walls.empty()) return;
  Journal::Writer writer(*step_->journal);
  for (const Hit& hit : share.at_walls) {
    const std::uint32_t row = hit.rows.a;
    Path& path = paths_[row];
    if (at_obstacles_.is_on()) {
      at_obstacles_.before_hit(row, path, path.since, false, share.doubts);
      if (at_obstacles_.has_foreseen(hit, path)) {
        if (!at_obstacles_.bounce(hit, path, writer, share.doubts)) share.recruits.push_back(row);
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
      if (a == b) at_obstacles_.doubt(a, paths_[a], share.doubts);
    }
  }
}

bool Rounds::has_doubts(const Strips& strips) const {
  return std::ranges::any_of(std::span(shares_).first(strips.size()),
                             [](const Share& share) { return !share.doubts.empty(); });
}

void Rounds::guard(const Strips& strips, Statistics& statistics) {
  std::atomic<std::uint64_t> bounces = 0;
  executor().for_each(strips.size(), [&](std::size_t number) {
    Guard guard(*step_, part_, disks_);
    for (const Guard::Way& way : shares_[number].doubts) guard.keep_out(way);
    add_if_any(bounces, guard.finish());
  });
  statistics.wall_collisions += bounces;
}

}  // namespace carom::detail
