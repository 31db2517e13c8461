#pragma once

#include <cstdint>

#include "contacts/block.hpp"
#include "contacts/leg.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Blocks between bodies, and after them blocks at walls.
struct Blocks {
  Block* first;
  Block* first_at_wall;
  Block* end;
};

/// What some contacts came to in a leg.
struct ContactSum {
  /// Those that bear a force at its end.
  std::uint64_t count = 0;
  /// Those that bore one at some time, and their strains.
  std::uint64_t strained = 0;
  double strain = 0;
  float worst_strain = 0;
  double virial = 0;
};

/// A bit for each contact of a block that bore a force in a leg, and for each that ends it with
/// one.
struct Bearing {
  std::uint64_t ever = 0;
  std::uint64_t at_end = 0;
};

struct ContactKernels {
  /// Fills in blocks that have their bodies, and the forces from before in `push` and `rub`.
  /// Overlap that those forces do not explain is eased, by moving the bodies.
  void (*measure)(const Leg& leg, const Blocks& blocks);
  /// After all have been measured: gives the first substep the impulses of those forces.
  void (*warm_up)(const Leg& leg, const Blocks& blocks);

  /// Corrects each contact's impulse once. Marks those that have an impact instead, and returns
  /// whether any is marked.
  bool (*solve)(const Leg& leg, const Blocks& blocks);
  /// Only marks them.
  void (*mark)(const Leg& leg, const Blocks& blocks);

  /// Moves the bodies to the end of a substep, and starts the next one with the same impulses.
  /// Returns whether some body has left its leash.
  bool (*advance)(const Leg& leg, Range bodies);

  /// After a leg of that duration: adds a block to the sum.
  Bearing (*tally)(const Block& block, bool at_wall, float duration, ContactSum& sum);
};

}  // namespace carom::detail
