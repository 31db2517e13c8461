#pragma once

#include <cstdint>
#include <span>

#include "contacts/block.hpp"
#include "contacts/leg.hpp"
#include "obstacles/solid.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// The possible contacts of some bodies with obstacles.
///
/// To the kernels each is a wall: a plane that the obstacle lies behind, and that is turned toward
/// the body anew before each substep.
class Footings {
 public:
  /// Finds those within the bodies' leashes, for a leg from `since` to `until` in the step.
  void find(const Step& step, const Leg& leg, Range bodies, const DiskPointers& disks, double since,
            double until);
  /// Appends their blocks. Each body has its moving obstacles first, so that the fixed ones win.
  void open(const Leg& leg, Buffer<Block>& blocks, std::uint32_t blank);
  /// Sets their planes for the substep that starts at that time in the step.
  void aim(const Leg& leg, Block* blocks, double now);

 private:
  struct Footing {
    Near near;
    std::uint32_t body;
    /// Among those of its body.
    std::uint32_t rank;
    /// Among all lanes of the blocks.
    std::size_t place;
    Clearance clearance;
  };

  static void aim_body(const Leg& leg, std::span<Footing> own, Block* blocks, double now);

  /// In order of their bodies.
  Buffer<Footing> footings_;
  /// By rank.
  Buffer<std::size_t> next_places_;
};

}  // namespace carom::detail
