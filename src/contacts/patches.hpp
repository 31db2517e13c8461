#pragma once

#include <cstdint>
#include <vector>

#include "contacts/bodies.hpp"
#include "contacts/footings.hpp"
#include "contacts/kernels.hpp"
#include "contacts/rebounds.hpp"

namespace carom::detail {

/// Contacts that one task solves.
struct alignas(64) Patch {
  /// The bodies that it moves, and holds against the walls. Only a strip's own patch has any.
  Range bodies;
  /// Its body for the lanes that are left over.
  std::uint32_t blank = 0;
  /// Those that are not yet in blocks, and a colour for each.
  Buffer<Pair> pairs;
  Buffer<std::uint16_t> colours;

  Buffer<Block> storage;
  std::size_t first_at_wall = 0;
  Footings footings;
  Rebounds rebounds;
  /// Whether some contact is marked for `rebounds`.
  bool is_hot = false;

  [[nodiscard]] Blocks blocks() {
    return {storage.begin(), storage.begin() + first_at_wall, storage.end()};
  }
};

/// Shares the pairs of some bodies out to patches, in three phases. The patches of a phase have no
/// body in common, and so run in parallel without locks.
///
/// 1. The pairs within each strip, and its walls.
/// 2. Those between the second half of each strip and the first half of the next.
/// 3. Whatever is left, such as the pairs of a giant, as one patch.
///
/// Impacts pass between patches only once a substep, so few bodies are all put in one.
class Patches {
 public:
  void cut(const Executor& executor, const Bodies& bodies);

  /// Calls `task` for each patch that has work, phase by phase.
  void for_each(const Executor& executor, FunctionRef<void(Patch&)> task);

  [[nodiscard]] std::span<Patch> all() { return {patches_.data(), 2 * strips_ + 1}; }

 private:
  void cut_strip(const Bodies& bodies, std::size_t number);

  std::size_t strips_ = 0;
  /// Phase by phase. Those beyond keep their memory.
  std::vector<Patch> patches_;
  std::vector<Buffer<Pair>> left_over_;
  std::size_t seam_pairs_ = 0;
};

}  // namespace carom::detail
