#pragma once

#include <algorithm>
#include <cstdint>

#include "dynamics/motion/path.hpp"
#include "dynamics/obstacles/impacts.hpp"
#include "grid/kernels.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// What some rounds came to.
struct Tally {
  std::uint64_t collisions = 0;
  std::uint64_t wall_collisions = 0;
  /// See `Rounds::spread_hits`.
  std::uint64_t spread_hits = 0;
  double virial = 0;
  /// Hits handled and pairs timed.
  std::uint64_t work = 0;
  std::uint32_t rounds = 0;

  /// For rounds that run side by side.
  Tally& operator+=(const Tally& other) {
    collisions += other.collisions;
    wall_collisions += other.wall_collisions;
    spread_hits += other.spread_hits;
    virial += other.virial;
    work += other.work;
    rounds = std::max(rounds, other.rounds);
    return *this;
  }
};

/// One task's share of the rounds. Its hits may be those of any disks.
struct alignas(64) Share {
  Buffer<Hit> foreseen;
  /// This round's hits between disks, and at walls or obstacles.
  Buffer<Hit> won;
  Buffer<Hit> at_walls;
  /// The disks of this round's hits: each `a` of `won`, then each `b`, then those at walls.
  Buffer<std::uint32_t> struck;
  CircleColumns struck_reaches;
  /// What those have looked up.
  Buffer<Pair> pairs;
  /// Positions in `struck`.
  Buffer<std::uint32_t> near_walls;
  Buffer<std::uint32_t> new_strays;
  /// Struck disks whose lookups must wait until all territories are done.
  Buffer<std::uint32_t> deferred;
  /// Disks that need lasting contacts: first for this part, and later for the next.
  Buffer<std::uint32_t> recruits;
  ObstacleImpacts::Doubts doubts;
  /// Whether it is a territory's, whose rows are in the cache.
  bool is_local = false;
  bool struck_a_stray = false;
  bool outran_period = false;
  /// Of this round.
  Tally tally;
  /// The latest hit that its own foreseen ones let the next round take.
  float horizon = 0;

  [[nodiscard]] Askers askers() const {
    return {struck_reaches.view(), struck.data(), static_cast<std::uint32_t>(struck.size())};
  }

  /// Drops those of the foreseen hits, from `first` on, that are `unwanted`.
  template <class Predicate>
  void drop_foreseen(std::size_t first, const Predicate& unwanted) {
    const Hit* const end = std::remove_if(foreseen.begin() + first, foreseen.end(), unwanted);
    foreseen.resize(static_cast<std::size_t>(end - foreseen.begin()));
  }

  void reserve(std::size_t rows) {
    for (Buffer<Hit>* const hits : {&foreseen, &won, &at_walls}) hits->reserve(rows);
    for (auto* const list : {&struck, &near_walls, &new_strays, &deferred}) list->reserve(rows);
    pairs.reserve(rows);
    struck_reaches.resize(rows);
  }
};

}  // namespace carom::detail
