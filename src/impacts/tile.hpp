#pragma once

#include <cstdint>

#include "impacts/event_loop.hpp"
#include "impacts/first_hits.hpp"

namespace carom::detail {

/// What a thread needs to run a tile. Nothing in it outlasts the run.
struct TileScratch {
  Window window;
  TileDisks disks;
  EventLoop loop;
  Buffer<Prediction> first_hits;
  Buffer<std::uint32_t> rows;
};

/// A disk whose paths reach over a border between tiles, as one of them saw it.
struct Crossing {
  /// A hash of its row and its whole history.
  std::uint64_t digest;
  /// As in `History`.
  Vec2 home;
  float range;

  [[nodiscard]] Bounds box() const { return square_around(home.x, home.y, range); }
};

/// An area of the plane, which owns the disks whose homes are in it. It runs the whole part by
/// itself, on a copy of them and of a halo of others.
struct alignas(64) Tile {
  Area area;

  /// What came of its last run.
  Outcome outcome;
  /// Its own disks that reach out of it, and the box around those.
  Buffer<Crossing> leaving;
  Bounds around_leaving;
  /// The disks of the halo that reach into it.
  Buffer<Crossing> entering;

  /// These bear only on speed.
  std::uint32_t last_size = 0;
  std::uint64_t last_hits = 0;
  float hits_per_bucket = 16;

  /// Starts the scratch's loop, on the disks of its window.
  void open(const PartStart& start, const FirstHits& first_hits, bool takes_batches,
            TileScratch& scratch);
  /// Runs it to the part's end.
  void finish(const PartStart& start, TileScratch& scratch);

 private:
  /// Lists the disk if it crosses a border, and returns whether it is the tile's own.
  bool place(const TileDisks& disks, std::uint32_t row);
  void conclude(const PartStart& start, TileScratch& scratch);
};

}  // namespace carom::detail
