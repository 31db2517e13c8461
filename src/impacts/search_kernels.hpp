#pragma once

#include <cstddef>
#include <cstdint>

#include "grid/keys.hpp"
#include "grid/lattice.hpp"
#include "impacts/path.hpp"
#include "impacts/queries.hpp"

namespace carom::detail {

/// Sixty-four rows of the world: which of them a tile has, and how many it has before them.
struct RowWord {
  static constexpr std::uint32_t rows = 64;

  std::uint64_t has;
  std::uint32_t before;
};

/// The boxes around the bounds of each word's rows, as columns with padding.
struct WordBoxes {
  float* min_x;
  float* min_y;
  float* max_x;
  float* max_y;
};

/// Consecutive rows of a tile, to be tested against a query's bound or a periodic image of that.
struct Scan {
  Ball bound;
  std::uint32_t row;
  std::uint32_t partner;
  Range rows;
};

/// The cells of the common disks.
struct CommonCells {
  Lattice lattice;
  /// A disk is *at home* while its bound sticks out of its cell by no more than this, and out of a
  /// periodic box by no more than twice this.
  float room;
  /// Those limits of the box. A bound within the second has no periodic image that reaches the
  /// first.
  Bounds around_box;
  Bounds far_from_edges;
  /// The world's first row for each key.
  const std::uint32_t* starts;
  const RowWord* words;
  /// How many of the tile's rows are common. They come first.
  std::uint32_t count;
};

/// Where queries lie among the cells.
struct QueryCells {
  static constexpr std::int32_t most_lines = 3;

  /// The cells that can have a disk at home which touches its bound. With no lines, they are too
  /// many or too awkward for a kernel.
  alignas(64) Key first_key[Queries::capacity];
  alignas(64) Key columns[Queries::capacity];
  alignas(64) Key lines[Queries::capacity];
  /// The places of some of the queries.
  struct List {
    std::uint32_t count;
    std::uint32_t at[Queries::capacity];
  };
  List not_at_home;
  /// Those with no lines, or with periodic images.
  List awkward;
};

/// The SIMD kernels with which a tile finds its disks, and each disk its neighbours.
struct SearchKernels {
  /// For rows from the start of a word.
  void (*box_words)(const Circles& bounds, Range rows, WordBoxes boxes);
  /// Adds to the words those of the rows whose bounds' boxes touch that one.
  void (*select)(const Circles& bounds, std::uint32_t rows, WordBoxes boxes, const Bounds& box,
                 RowWord* words);
  /// How many of the rows before that one the words have.
  std::uint32_t (*rank)(const RowWord* words, std::uint32_t row);
  /// Copies the hits whose disks the words have, with their ranks for rows. Returns the end.
  Prediction* (*pick)(const RowWord* words, const PairHit* hits, std::size_t count,
                      Prediction* picked);

  void (*locate)(const CommonCells& cells, const Queries& queries, QueryCells& located);

  /// These two list the pairs of a query and a row whose bounds touch, with the lower row first.
  /// They return the end.
  ///
  /// This one takes the first `block_rows` of each line of cells. It appends scans for the rest to
  /// `more`.
  Pair* (*scan_cells)(const CommonCells& cells, const Circles& bounds, const Queries& queries,
                      const QueryCells& located, Pair* pairs, Scan*& more);
  Pair* (*scan)(const Circles& bounds, const Scan* scans, std::size_t count, Pair* pairs);

  /// Lists the rows whose bounds' boxes do not lie inside that one, and returns their number.
  std::uint32_t (*not_inside)(const Circles& bounds, std::uint32_t count, const Bounds& box,
                              std::uint32_t* rows);

  static constexpr std::uint32_t block_rows = 16;
};

}  // namespace carom::detail
