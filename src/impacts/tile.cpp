#include "impacts/tile.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "platform/dispatch.hpp"
#include "platform/mix.hpp"

namespace carom::detail {
namespace {

/// More hits in a bucket fill the lanes better, until buckets are often undone.
float next_hits_per_bucket(float now, const EventLoop::Course& course) {
  constexpr float fewest = 2;
  constexpr float most = 64;
  if (course.undone * 8 > course.buckets) return std::max(fewest, now * 0.7F);
  return course.undone * 24 <= course.buckets ? std::min(most, now * 1.2F) : now;
}

/// A horizon is at least two buckets ahead. So a part needs as many buckets as the cells that a
/// bullet, or a disk that it hits, may cross.
float cells_of_longest_bound(const Grid& grid) {
  const std::span<const Group> groups = grid.groups();
  return 2 * std::ranges::max(groups, {}, &Group::max_radius).max_radius / groups[0].max_radius - 2;
}

}  // namespace

void Tile::open(const PartStart& start, const FirstHits& first_hits, bool takes_batches,
                TileScratch& scratch) {
  outcome.clear();
  scratch.disks.load(start, first_hits, scratch.window, area, outcome, scratch.first_hits);

  // Most hits of constrained disks are not predicted yet.
  const std::uint64_t first = scratch.first_hits.size();
  const auto expected = static_cast<float>(
      std::clamp<std::uint64_t>(last_hits, first,
                                (start.constraints == nullptr ? first : scratch.disks.size()) *
                                    static_cast<std::uint64_t>(most_own_hits)));
  const float wanted =
      std::max(expected / hits_per_bucket, std::min(expected, cells_of_longest_bound(*start.grid)));
  const auto buckets = static_cast<std::uint32_t>(std::min(wanted + 1, 0x1p20F));
  scratch.loop.begin(start, scratch.disks, scratch.first_hits, takes_batches ? buckets : 0);
}

void Tile::finish(const PartStart& start, TileScratch& scratch) {
  scratch.loop.run_until(start.part.duration);
  const EventLoop::Course& course = scratch.loop.course();
  last_size = scratch.disks.size();
  last_hits = course.hits;
  hits_per_bucket = next_hits_per_bucket(hits_per_bucket, course);

  conclude(start, scratch);
}

bool Tile::place(const TileDisks& disks, std::uint32_t row) {
  const History& history = disks.history(row);
  const Bounds box = square_around(history.home_x, history.home_y, history.range);
  if (!area.touches(box)) return false;
  std::uint64_t digest =
      std::uint64_t{disks.row_in_world(row)} << 32U | static_cast<std::uint32_t>(history.digest);
  for (const std::uint64_t bits : std::bit_cast<std::array<std::uint64_t, 4>>(disks.path(row))) {
    digest = mix(digest) ^ bits;
  }
  const bool is_own = area.holds(history.home_x, history.home_y);
  (is_own ? leaving : entering)
      .push_back({mix(digest), {history.home_x, history.home_y}, history.range});
  if (is_own) around_leaving.include(box);
  return is_own;
}

void Tile::conclude(const PartStart& start, TileScratch& scratch) {
  const TileDisks& disks = scratch.disks;
  leaving.clear();
  around_leaving = {};
  entering.clear();

  const auto has_changed = [&, stamps = disks.stamps()](std::uint32_t row) {
    return (stamps[row].batch | (disks.traits(row) & too_fast)) != 0;
  };
  Buffer<std::uint32_t>& rows = scratch.rows;
  list_rows_if(disks.size(), has_changed, rows);
  const std::size_t count = rows.size();

  const Area own = area;
  Tally tally;
  outcome.paths.reserve(count);
  NewPath* next = outcome.paths.data();
  for (std::size_t at = 0; at < count; ++at) {
    constexpr std::size_t ahead = 16;
    disks.prefetch_disk(rows[std::min(at + ahead, count - 1)]);
    const std::uint32_t row = rows[at];
    const History& history = disks.history(row);
    if (!own.surrounds(square_around(history.home_x, history.home_y, history.range)) &&
        !place(disks, row))
      continue;
    const Traits traits = disks.traits(row);
    const Path& path = disks.path(row);
    *next++ = {disks.row_in_world(row), {path.x, path.y}, {path.vx, path.vy}, path.spin};
    tally.add(history, disks.stamps()[row].static_hits, traits);
    if ((traits & collapsing) != 0) [[unlikely]]
      outcome.collapsed.push_back(disks.row_in_world(row));
  }
  outcome.paths.resize(static_cast<std::size_t>(next - outcome.paths.data()));
  outcome.tally += tally;

  // The others still have their first bounds.
  const Circles bounds = disks.bounds();
  rows.resize(disks.size());
  rows.resize(
      kernels<SearchKernels>(start.simd).not_inside(bounds, disks.size(), area.sides, rows.data()));
  for (const std::uint32_t row : rows) {
    if (own.touches(square_around(bounds.x[row], bounds.y[row], bounds.radius[row])) &&
        !has_changed(row))
      place(disks, row);
  }
}

}  // namespace carom::detail
