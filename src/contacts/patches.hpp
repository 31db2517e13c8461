#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "disks/columns.hpp"
#include "disks/links.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// Chooses the *patch* of a vast sleeping island that a touch wakes: the disks within a circle
/// around the one that is touched. The sleepers on that circle become the patch's `Anchors`.
///
/// The patches of one step may take a quarter of an island. Beyond that, all of it wakes.
class Patches {
 public:
  /// What patches have made of a sleeper, as bits. Only the first outlasts a step.
  enum Mark : std::uint8_t { anchor = 1, new_anchor = 2, woken = 4 };

  void begin_step() { scale_ = 1; }
  /// Doubles the size of the step's later patches. Each new patch has the step taken again, and so
  /// all those tries cost little more than the last.
  void widen() { scale_ *= 2; }

  /// Takes the indices of all sleepers. `islands` gives each index its island, below `limit`.
  void set_budgets(std::span<const std::uint32_t> sleepers, std::span<const std::uint32_t> islands,
                   std::size_t limit);

  /// Adds the patch around the sleeper or anchor with that index to `marks`, which go by index.
  /// Returns false if the whole island must wake instead: the patch is too large, or has a link.
  [[nodiscard]] bool mark_around(std::uint32_t index, const Columns& disks, Vec2 period,
                                 const Links& links, std::span<const std::uint32_t> islands,
                                 std::span<std::uint8_t> marks);

 private:
  /// The size of the next patches, over that of the step's first.
  float scale_ = 1;
  /// By island: how many more of its sleepers patches may take in this step.
  Buffer<std::uint32_t> budgets_;
};

/// A sleeper counts as this much larger, for a track's sag. It is less than a skin, so two islands
/// that do not touch cannot keep each other awake.
inline constexpr float waking_size = 1.02F;

}  // namespace carom::detail
