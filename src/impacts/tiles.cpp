#include "impacts/tiles.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "impacts/tiling.hpp"

namespace carom::detail {
namespace {

/// A halo that fails is made this much wider, up to so many times in a part, and then narrows a
/// little with each part.
constexpr float widening = 1.6F;
constexpr int most_reruns = 4;
constexpr float narrowing = 0.98F;

/// After the tiles have had to run as one, so many parts do from the start.
constexpr std::uint32_t pause_after_failure = 32;

/// The plane is cut anew once the largest tile has grown by this factor.
constexpr double most_growth = 1.15;

}  // namespace

void Tiles::run(const Executor& executor, const PartStart& start, const FirstHits& first_hits) {
  const std::uint32_t rows = start.grid->size();
  const std::uint32_t count =
      options.count > 0 ? options.count : tile_count(rows, executor.planned_threads());
  scratch_.provide(executor);
  pause_ -= std::min(pause_, 1U);
  is_whole_ = count == 1 || pause_ > 0;
  const bool has_tried_tiles = !is_whole_;
  if (has_tried_tiles) {
    cut(count, start);
    map_.draw(executor, start.bounds, rows);
    due_.resize(count);
    std::iota(due_.begin(), due_.end(), 0U);
    for (int reruns = 0; !due_.empty() && !is_whole_; ++reruns) {
      is_whole_ = reruns > most_reruns || !run_tiles(executor, start, first_hits, reruns > 0);
    }
  }
  if (!is_whole_) {
    const double share = static_cast<double>(largest_size()) / rows;
    if (share_at_cut_ == 0) share_at_cut_ = share;
    is_out_of_balance_ = share > share_at_cut_ * most_growth;
    for (Halo& halo : halos_) halo.width = std::max(1.0F, halo.width * narrowing);
    return;
  }

  if (has_tried_tiles) {
    pause_ = options.count > 0 ? 0 : pause_after_failure;
    is_out_of_balance_ = true;
  }
  const auto scratch = scratch_.borrow(0);
  scratch->window.open_wide(start.simd, rows);
  whole_.area = {};
  whole_.open(start, first_hits, options.takes_batches, *scratch);
  whole_.finish(start, *scratch);
}

void Tiles::cut(std::uint32_t count, const PartStart& start) {
  const Vec2 period = start.part.physics.period();
  if (count == tiles_.size() && !is_out_of_balance_ && tiles_[0].area.period == period) return;
  is_out_of_balance_ = true;  // Until all has gone well.
  cut_plane(count, start.bounds, start.grid->size(), period,
            start.grid->groups()[0].lattice.transposed, samples_, areas_);
  halos_.assign(count, {});
  tiles_.resize(count);
  for (std::uint32_t number = 0; number < count; ++number) tiles_[number].area = areas_[number];
  share_at_cut_ = 0;
  is_out_of_balance_ = false;
}

/// Runs the tiles that are due, and leaves as due those that fail the check. Returns false if their
/// halos are so wide that one tile would be faster.
bool Tiles::run_tiles(const Executor& executor, const PartStart& start, const FirstHits& first_hits,
                      bool is_rerun) {
  const std::uint64_t most_rows =
      std::uint64_t{start.grid->size()} *
      std::max<std::uint32_t>(
          {2, static_cast<std::uint32_t>(executor.planned_threads()) / 2, options.count});
  std::atomic<std::uint64_t> rows = 0;
  reruns_ += is_rerun ? due_.size() : 0;
  executor.for_each(due_.size(), [&](std::size_t at) {
    const std::uint32_t number = due_[at];
    // A thread starts on consecutive tasks, and should keep the scratch that is in its cache.
    const auto scratch =
        scratch_.borrow(at * static_cast<std::size_t>(executor.threads()) / due_.size());
    scratch->window.open(start.simd, map_, window_of(number, start));
    rows += scratch->window.size();
    if (rows > most_rows) return;
    tiles_[number].open(start, first_hits, options.takes_batches, *scratch);
    tiles_[number].finish(start, *scratch);
  });
  if (rows > most_rows) return false;

  for (Halo& halo : halos_) halo.has_failed = false;
  executor.for_each(tiles_.size(), [&](std::size_t number) { check(number); });
  due_.clear();
  for (std::uint32_t number = 0; number < tiles_.size(); ++number) {
    if (!halos_[number].has_failed) continue;
    halos_[number].width *= widening;
    due_.push_back(number);
  }
  return true;
}

/// A giant or a bullet that reaches the tile has hits all over its bound, so that gets a halo too.
Area Tiles::window_of(std::size_t number, const PartStart& start) const {
  const Area& own = tiles_[number].area;
  const std::span<const Group> groups = start.grid->groups();
  const float halo = options.halo * halos_[number].width / groups[0].lattice.per_length;
  Bounds core = own.sides;
  for (const Group& group : groups.subspan(1)) {
    for (std::uint32_t row = group.rows.begin; 2 * group.max_radius > halo && row < group.rows.end;
         ++row) {
      const Bounds box =
          square_around(start.bounds.x[row], start.bounds.y[row], start.bounds.radius[row]);
      if (own.touches(box)) core.include(box);
    }
  }
  // The bounds that touch it reach about half a cell further.
  return {grown(core, halo), own.period};
}

/// A disk with the same history has the same box. So the disks that enter the tile must be just
/// those that leave the others for it.
void Tiles::check(std::size_t number) {
  const Tile& tile = tiles_[number];
  const auto for_each_arrival = [&](const auto& visit) {
    for (std::size_t owner = 0; owner < tiles_.size(); ++owner) {
      if (owner == number || !tile.area.touches(tiles_[owner].around_leaving)) continue;
      for (const Crossing& disk : tiles_[owner].leaving) {
        if (tile.area.touches(disk.box())) visit(disk, owner);
      }
    }
  };
  std::uint64_t difference = 0;
  for_each_arrival([&](const Crossing& disk, std::size_t /*owner*/) { difference += disk.digest; });
  for (const Crossing& disk : tile.entering) difference -= disk.digest;
  if (difference == 0) return;

  // Either side may be the one that is wrong.
  fail(number);
  for (std::size_t owner = 0; owner < tiles_.size(); ++owner) {
    difference = 0;
    for_each_arrival([&](const Crossing& disk, std::size_t from) {
      difference += from == owner ? disk.digest : 0;
    });
    for (const Crossing& disk : tile.entering) {
      if (tiles_[owner].area.holds(disk.home.x, disk.home.y)) difference -= disk.digest;
    }
    if (difference != 0) fail(owner);
  }
}

/// Tasks may call it together.
void Tiles::fail(std::size_t number) {
  std::atomic_ref(halos_[number].has_failed).store(true, std::memory_order_relaxed);
}

std::uint32_t Tiles::largest_size() const {
  return std::ranges::max_element(tiles_, {}, &Tile::last_size)->last_size;
}

}  // namespace carom::detail
