#pragma once

// Finds the pairs of circles that touch in a sorted grid, strip by strip.

#include <cstdint>

#include <carom/execution.hpp>

#include "grid/circles.hpp"
#include "grid/grid.hpp"
#include "grid/strips.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

struct SearchOptions {
  Broadphase broadphase = Broadphase::grid;
  std::uint64_t max_pairs = 0;
  /// 0 on an axis that does not repeat. On one that does, every radius must be under a quarter of
  /// it, and every circle must reach into the box.
  Vec2 period = {};
  /// The fewest rows of a strip. The default is some microseconds of searching: far more than it
  /// costs to hand out a task.
  std::uint32_t strip_rows = 2048;
};

/// About how many block tests it takes for every circle of one group to look into another.
double look_up_cost(const Group& queries, const Group& searched);

/// Cuts a sorted grid into strips, and gives them each pair of circles that touch, once.
/// `circles` are the grid's, in sorted order. Throws `TooManyPairs`.
void find_pairs(const Executor& executor, const Grid& grid, const Circles& circles,
                const SearchOptions& options, Strips& strips);

/// The same for the pairs that have a circle whose mark is 0. It is faster if those are few.
void find_pairs_of_unmarked(const Executor& executor, const Grid& grid, const Circles& circles,
                            const std::uint8_t* marks, const SearchOptions& options,
                            Strips& strips);

}  // namespace carom::detail
