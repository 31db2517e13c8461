#pragma once

#include <cstddef>
#include <cstdint>

#include "dynamics/disks/columns.hpp"
#include "dynamics/motion/path.hpp"
#include "dynamics/part.hpp"
#include "grid/kernels.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Where a kernel writes circles, from the first element on.
struct CircleOutput {
  float* x;
  float* y;
  float* radius;
};

/// Where lookups find the reaches of one group.
struct Cells {
  Lattice lattice;
  /// How far a reach may stick out of its cell.
  float room;
  /// What it must not stick out of, if the box is periodic.
  Bounds inside;
};

/// A disk's reach is a circle around what is left of its path.
struct ImpactKernels {
  /// The reaches of consecutive rows, at the start of a part.
  void (*reach_of_rows)(const Part& part, const float* x, const float* y, const float* vx,
                        const float* vy, const float* radius, std::uint32_t count,
                        CircleOutput out);
  /// The reaches of the listed paths, of which there is at least one. `out` must be padded.
  void (*reach_of_paths)(const Part& part, const Path* paths, const std::uint32_t* rows,
                         std::uint32_t count, CircleOutput out);

  /// The same, and copies them to their rows. Writes the positions of those that may not be found
  /// in their cells any more, and returns their number.
  std::uint32_t (*renew)(const Part& part, const Cells& cells, const Path* paths,
                         const std::uint32_t* rows, std::uint32_t count, CircleOutput out,
                         CircleOutput by_row, std::uint32_t* doubtful);

  /// Copy the columns and the keys into paths, and the paths back.
  void (*begin_paths)(const DiskPointers& disks, Range rows, const Key* keys, Path* paths);
  void (*end_paths)(const Path* paths, Range rows, const DiskPointers& disks);

  /// Writes the positions of those circles that may meet a wall, and returns their number. The
  /// columns must be padded.
  std::uint32_t (*near_walls)(const Part& part, const float* x, const float* y, const float* radius,
                              std::uint32_t count, std::uint32_t* found);

  /// Writes a hit for each pair that has one before the part ends, and returns their number. `hits`
  /// has room for all. `are_struck` says that each pair's `a` has just had a hit.
  std::size_t (*foresee)(const Part& part, const Path* paths, const Pair* pairs, std::size_t count,
                         bool are_struck, Hit* hits);

  /// Takes hits that share no disk, and returns their virial. Spins change in their column.
  double (*strike)(const Part& part, const DiskPointers& disks, const Hit* hits, std::size_t count,
                   Path* paths);
};

}  // namespace carom::detail
