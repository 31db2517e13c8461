#pragma once

// A *heap* is many disks on one spot, as where a game spawns thousands at once. They have the
// square of their number in pairs, and none of those tells a disk which way is out. So for that
// step they do not meet each other, and `HeapedBodies` spreads them.

#include <cstdint>

#include "contacts/memory.hpp"
#include "disks/columns.hpp"
#include "grid/grid.hpp"

namespace carom::detail {

class Heaps {
 public:
  /// Gives the disks that lie in heaps the tag `heaped`, and returns whether there are any. The
  /// grid has sorted them.
  bool mark(const Grid& grid, const Kinds& kinds, const MemoryIndex& last, Columns& disks);
  /// Takes the tags off again, and their columns if they came with them.
  void unmark(Columns& disks) const;

 private:
  /// A square that is one to two diameters of a disk wide, and has its centre.
  struct Spot {
    int size;
    std::int64_t x;
    std::int64_t y;
    std::uint32_t row;
  };
  Buffer<Spot> spots_;
  bool had_tags_ = false;
};

}  // namespace carom::detail
