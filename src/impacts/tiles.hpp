#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "impacts/tile.hpp"
#include "platform/scratch_pool.hpp"

namespace carom::detail {

/// How the event loop is shared out. No choice here changes a bit of the result, and only tests
/// make one.
struct TileOptions {
  /// 0 suits them to the disks and the threads.
  std::uint32_t count = 0;
  /// In cells of the common disks. Three are about seven diameters in a gas or a fluid, which is
  /// too thin for under one tile in a hundred.
  float halo = 3;
  bool takes_batches = true;
};

/// Runs the event loop of a part in tiles, side by side, and checks that together they give what
/// one loop over the whole world would.
///
/// A halo's outer disks miss hits from beyond it, and the error spreads inward from hit to hit.
/// *The check* is that it has not arrived: each disk that reaches a tile's own area, in that tile's
/// run or in its owner's, has the same history in both. That is enough. Take the first hit that the
/// owners miss or invent. Its point lies in some tile's area, which both its disks reach. So that
/// tile has both, true up to then, and takes just the true hit; and their owners agree with it.
///
/// Tiles that fail run again with a wider halo, and in the end as one.
class Tiles {
 public:
  TileOptions options;

  void run(const Executor& executor, const PartStart& start, const FirstHits& first_hits);

  /// Those of the last run.
  [[nodiscard]] std::span<const Tile> all() const {
    return is_whole_ ? std::span(&whole_, 1) : std::span(tiles_);
  }
  /// How often a tile has had to run again.
  [[nodiscard]] std::uint64_t reruns() const { return reruns_; }

 private:
  /// What bears only on speed, for each tile.
  struct Halo {
    /// As a multiple of `TileOptions::halo`.
    float width = 1;
    bool has_failed = false;
  };

  void cut(std::uint32_t count, const PartStart& start);
  bool run_tiles(const Executor& executor, const PartStart& start, const FirstHits& first_hits,
                 bool is_rerun);
  [[nodiscard]] Area window_of(std::size_t number, const PartStart& start) const;
  void check(std::size_t number);
  void fail(std::size_t number);
  [[nodiscard]] std::uint32_t largest_size() const;

  std::vector<Tile> tiles_;
  Buffer<Halo> halos_;
  Buffer<std::uint32_t> due_;
  Tile whole_;
  bool is_whole_ = true;
  /// For how many more parts tiles are not worth another try.
  std::uint32_t pause_ = 0;
  /// The largest tile's share of the disks after the last cut, or 0 before it has run.
  double share_at_cut_ = 0;
  bool is_out_of_balance_ = false;
  std::uint64_t reruns_ = 0;

  RowMap map_;
  Buffer<Vec2> samples_;
  Buffer<Area> areas_;
  ScratchPool<TileScratch> scratch_;
};

}  // namespace carom::detail
