#pragma once

#include <cstdint>

#include "impacts/path.hpp"

namespace carom::detail {

/// The most `own_hits` that a disk takes in a part. It bounds the work.
inline constexpr std::int32_t most_own_hits = 1024;

/// A disk *collapses* once this many of its own hits in a row have each closed a gap of under this
/// many radii. At 4,096 radii from the origin, that is as fine as float32 tells two places apart. A
/// chain that touches gives a disk a few such hits, and a gas has wider gaps even near jamming.
inline constexpr std::int32_t collapse_streak = 32;
inline constexpr float no_gap = 0x1p-12F;

/// What sets a disk apart in the event loop, as bits.
using Traits = std::uint16_t;
enum Trait : Traits {
  /// Its first hit removes it, or a sink has.
  fragile = 1,
  /// Lasting contacts act on it.
  constrained = 2,
  /// Its last hits have taken next to no time, and lose energy.
  collapsing = 4,
  /// It has collapsed against a wall or an obstacle, and leaves obstacles to `Depenetration`.
  wedged = 8,
  /// `Depenetration` is to go over its way.
  unsure = 16,
  /// It meets nothing more in this part.
  out = 32,
  /// A limit on the work has bent its physics.
  limited = 64,
  /// That limit was the one on the size of its swept bound.
  too_fast = 128,
  /// See `Constraints`.
  displaced = 256,
  /// A moving obstacle has wedged it, at some time in the part.
  ploughed = 512,
  /// Its hits bear on those of other disks, and so must be taken one at a time.
  on_rods = 1024,
  /// It may ignore others. Two that lack this trait push each other.
  filtered = 2048,
};

/// What a disk's hits in a part add up to. It follows from them alone, so every tile that has them
/// right has the same. Kernels load it four words at a time.
struct History {
  /// The centre of its first swept bound. That says which cell lists it, and which tile owns it.
  float home_x;
  float home_y;
  /// On either axis, no path that it has had takes any of it further from there.
  float range;
  /// How far it has come since the hits at hand began. This alone depends on the tile.
  float trail;

  /// A hash of the times and the velocities of its hits.
  std::int32_t digest;
  /// Two counts of 16 bits: see below.
  std::int32_t counts;
  float pair_hits;
  float virial;

  /// The hits in which it was not the larger body. Only those tell of its own room: a giant may
  /// have any number at once.
  [[nodiscard]] std::int32_t own_hits() const { return counts & 0xffff; }
  /// How many of the last of those closed no gap.
  [[nodiscard]] std::int32_t streak() const { return counts >> 16; }
};

/// All that a hit reads and writes of a disk fills one cache line.
struct TileDisk {
  Path path;
  History history;
};
static_assert(sizeof(TileDisk) == 64);

}  // namespace carom::detail
