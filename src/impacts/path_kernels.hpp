#pragma once

#include <cstddef>
#include <cstdint>

#include "disks/columns.hpp"
#include "impacts/history.hpp"
#include "impacts/path.hpp"
#include "impacts/queries.hpp"
#include "motion/part.hpp"

namespace carom::detail {

/// Columns of circles, to be written.
struct CircleOutput {
  float* x;
  float* y;
  float* radius;
};

struct PairInput {
  const Pair* pairs;
  /// For each, how fast the sum of its radii grows. Null in a world without growth.
  const float* growths;
  std::size_t count;
};

/// What `predict` gives. Each list needs room for all the pairs.
struct PairOutput {
  PairHit* hits;
  /// The pairs that need a closer look: see the two kernels.
  Pair* flagged;
};

/// Hits that share no disk, to be resolved together. The disks of the n-th are the queries 2 n and
/// 2 n + 1, with the lower row first.
struct HitBatch {
  static constexpr std::uint32_t capacity = Queries::capacity / 2;

  std::uint32_t count = 0;
  /// These two are filled up to a whole batch of lanes with copies of the last.
  alignas(64) float time[capacity] = {};
  /// 0 if the hit removes either disk, which then cannot come back however many there are. Else 1.
  alignas(64) float may_recur[capacity] = {};
  /// If the world has materials, or the hits are answered.
  Surface surfaces[capacity];
  /// Whether `answer_hit` has filled in these, the `Kick` of each side, and each `virial` and
  /// `twist` over the first's mass.
  bool is_answered = false;
  struct Kicks {
    alignas(64) float x[capacity] = {};
    alignas(64) float y[capacity] = {};
    alignas(64) float spin[capacity] = {};
  };
  Kicks kicks[2];

  /// What came of each: the second centre less the first, and the normal and the tangent impulse
  /// times that length.
  alignas(64) float offset_x[capacity];
  alignas(64) float offset_y[capacity];
  alignas(64) float virial[capacity];
  alignas(64) float twist[capacity];
};

/// The arithmetic of the event loop.
struct PathKernels {
  /// The first swept bounds of `count` consecutive rows. One that would be larger than the part
  /// allows has just that radius.
  void (*first_bounds)(const Part& part, const float* x, const float* y, const float* vx,
                       const float* vy, const float* radius, std::uint32_t count,
                       CircleOutput bounds);
  /// Copies those rows of `disks`. `bounds` and `copies` start with the first of them, and `copies`
  /// needs room for 16 more: it writes whole batches.
  void (*copy_disks)(const DiskPointers& disks, const Circles& bounds, Range rows,
                     TileDisk* copies);

  /// Gives the queries their bounds, and updates `History::range`. Lists the places of those whose
  /// bounds are too large, and returns their number.
  std::uint32_t (*bound)(const Part& part, TileDisk* disks, Queries& queries,
                         std::uint32_t* too_large);

  /// These list the pairs that meet within the part, and return the ends of both lists. A pair's
  /// time depends on its two paths alone.
  ///
  /// At the part's start, pairs are flagged if they overlap and will not part by themselves.
  PairOutput (*predict_first)(const Part& part, const DiskPointers& disks, PairInput input,
                              PairOutput output);
  /// Later, they are flagged if neither path starts before `opening`, as one might have met an
  /// earlier path of the other. Pairs have the lower row first, so that no rounding depends on
  /// which found the other.
  PairOutput (*predict)(const Part& part, const TileDisk* disks, float opening, PairInput input,
                        PairOutput output);

  /// Gives the disks their new paths, and enters the hits in their histories. Lists the places of
  /// the hits that remove a disk, or after which one collapses or has had all that it may. Returns
  /// their number.
  std::uint32_t (*resolve)(const Part& part, bool has_materials, float opening,
                           const Queries& queries, HitBatch& batch, TileDisk* disks,
                           std::uint32_t* unusual);
};

}  // namespace carom::detail
