// A bound around all of a fast disk's way would hold thousands of others, at each of its hits. So a
// long bound ends at a *horizon*, a cell or two ahead, and is renewed before the disk gets there.
// That changes when a hit is found, and never which or at what time.

#include <algorithm>

#include "impacts/swept_bound.hpp"
#include "impacts/tile_disks.hpp"

namespace carom::detail {

void TileDisks::set_buckets(std::uint32_t buckets) {
  renewals_.clear(buckets, start_->part.duration);
}

void TileDisks::shorten_long_bounds() {
  const float cell = neighbours_.cell_side();
  unsigned any = 0;
  for (const float radius : std::span(queries_.radius, queries_.count))
    any |= radius > cell ? 1U : 0U;
  for (std::uint32_t at = 0; any != 0 && at < queries_.count; ++at) {
    const std::uint32_t row = queries_.row[at];
    if (queries_.radius[at] <= cell + path(row).radius || is(row, out)) continue;
    bound_to_horizon(at, path(row).since, path(row).since, history(row).trail);
  }
}

/// Gives that query a bound for its way from `from` until some time after `now`.
void TileDisks::bound_to_horizon(std::uint32_t at, float from, float now, float trail) {
  const float duration = start_->part.duration;
  const std::uint32_t row = queries_.row[at];
  const Path& own = path(row);
  const float speed = length(Vec2{own.vx, own.vy});
  // The renewal comes as the horizon's bucket begins, so that must be a later one.
  const float until = std::min(
      duration, now + std::max(neighbours_.cell_side() / speed, 2 * renewals_.bucket_length()));
  const auto [x, y, radius] =
      swept_bound(start_->part, own.x, own.y, own.vx, own.vy, own.radius, from, until);
  queries_.x[at] = x;
  queries_.y[at] = y;
  queries_.radius[at] = std::min(radius + trail, 2 * start_->part.largest_bound);
  const Prediction renewal{until, row, row, stamps_[row].batch};
  if (until < duration) renewals_.add({&renewal, 1});
}

void TileDisks::renew_bounds(std::uint32_t bucket, Buffer<Prediction>& hits) {
  renewals_.take(bucket, expiring_);
  expiring_.keep_if([&](const Prediction& one) { return one.batch == stamps_[one.row].batch; });
  for (std::span<const Prediction> left = expiring_; !left.empty();
       left = left.subspan(queries_.count)) {
    queries_.count =
        static_cast<std::uint32_t>(std::min<std::size_t>(left.size(), Queries::capacity));
    for (std::uint32_t at = 0; at < queries_.count; ++at) {
      const auto [horizon, row, unused, batch] = left[at];
      const std::uint32_t partner = stamps_[row].partner;
      queries_.set(at, row, stamps_[partner].partner == row ? partner : row);
      queries_.home_x[at] = history(row).home_x;
      queries_.home_y[at] = history(row).home_y;
      bound_to_horizon(at, std::max(path(row).since, horizon - 2 * renewals_.bucket_length()),
                       horizon, 0);
    }
    neighbours_.move(queries_);
    neighbours_.search(queries_, pairs_);
    predict_pairs(hits);
  }
}

}  // namespace carom::detail
