#pragma once

// The grid's SIMD kernels, and what they take.

#include <cstddef>
#include <cstdint>

#include <carom/execution.hpp>
#include <carom/pair_finder.hpp>

#include "grid/circles.hpp"
#include "grid/keys.hpp"
#include "grid/survey.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Where a kernel writes pairs. It calls `make_room` before it would pass `end`.
struct PairSink {
  Pair* next;
  Pair* end;
  void (*make_room)(PairSink& sink, std::size_t pairs);
};

/// Pairs each of `rows` with the rows whose key is within `ring`, and is `ahead` of its own by that
/// much. A lowest `ahead` of 0 takes only the later rows of the same cell.
struct Sweep {
  Range rows;
  KeySpan ahead;
  KeySpan ring;
};

/// One circle, to be tested against consecutive rows. Its pairs are (query, row).
struct Probe {
  Ball ball;
  std::uint32_t query;
  Range rows;
};

/// Circles that look for their neighbours. The columns are padded.
struct LookUps {
  /// There are no more.
  static constexpr std::uint32_t most = 256;

  Circles circles;
  /// What each is called in its pairs, which are (id, row).
  const std::uint32_t* ids = nullptr;
  std::uint32_t count = 0;
};

/// The circles that they look among.
struct Searched {
  Lattice lattice;
  /// The largest radius.
  float reach;
  /// LookUps that are not wholly within this are left to the caller.
  Bounds plain;
};

struct GridKernels {
  Simd level;

  /// Writes the keys of a block's first `count` circles: `no_key` for one that is not of a common
  /// size, or is too far out for float32 to find its cell. Returns bounds on the keys, of which the
  /// lower is `no_key` if any key may be.
  KeySpan (*bin)(const CircleBlock& block, std::uint32_t count, const CommonCircles& common,
                 Key* keys);

  /// Finds the pairs of a sweep that touch. `starts` holds the first row of each key.
  void (*sweep)(const Circles& circles, const Key* keys, const std::uint32_t* starts,
                const Sweep& sweep, PairSink& sink);

  /// Finds the pairs of the probes that touch.
  void (*probe)(const Circles& circles, const Probe* probes, std::size_t count, PairSink& sink);

  /// Finds the pairs of those queries that are small, near the origin and within `searched.plain`.
  /// Writes the positions of the others to `left`, and returns their number.
  std::uint32_t (*look_up)(const Circles& circles, const std::uint32_t* starts,
                           const Searched& searched, const LookUps& queries, std::uint32_t* left,
                           PairSink& sink);
};

}  // namespace carom::detail
