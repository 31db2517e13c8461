#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "contacts/link_list.hpp"
#include "contacts/memory.hpp"
#include "contacts/neighbour_list.hpp"
#include "contacts/substepping.hpp"

namespace carom::detail {

/// Finds the islands of a neighbour list and its links, and numbers its entries anew as *bodies*:
/// by their number of substeps, then by island, and then in the list's order.
class Islands {
 public:
  /// No island gets more than `most` substeps.
  void find(const Executor& executor, const Part& part, const NeighbourList& list,
            const Columns& disks, const ExpectedVelocities& velocities, const LinkList& links,
            const MemoryIndex& last, std::uint32_t most);

  [[nodiscard]] std::span<Island> all() { return islands_; }
  [[nodiscard]] std::span<const Island> all() const { return islands_; }
  [[nodiscard]] std::uint32_t body_of(std::uint32_t entry) const { return bodies_[entry]; }
  [[nodiscard]] std::uint32_t entry_of(std::uint32_t body) const { return entries_[body]; }

 private:
  void connect(const Executor& executor, const NeighbourList& list);
  void number_islands();
  void take_census(const Executor& executor, const Part& part, const NeighbourList& list,
                   const Columns& disks, const ExpectedVelocities& velocities,
                   const LinkList& links, const MemoryIndex& last);
  void sort_by_substeps();

  /// By entry: an earlier one of its island, or itself. In the end, the island's number.
  Buffer<std::uint32_t> parents_;
  /// By strip: the pairs that lead out of it.
  std::vector<Buffer<Pair>> bridges_;
  Buffer<Island> islands_;
  /// By piece of the bodies: the census of those whose island began in an earlier piece.
  Buffer<Census> overhangs_;
  Buffer<std::uint32_t> bodies_;
  Buffer<std::uint32_t> entries_;
};

}  // namespace carom::detail
