#pragma once

#include <cstddef>
#include <cstdint>

#include <carom/pair_finder.hpp>

#include "dynamics/columns.hpp"
#include "dynamics/physics.hpp"

namespace carom::detail {

struct OverlapKernels {
  /// Takes the pairs one after the other, in an order that they alone decide. Each gets an impulse
  /// if it approaches, and is then moved apart until it just touches: in inverse proportion to
  /// mass, never through a wall, and with no change of velocity. `upcoming` is a hint: the rows
  /// that this thread is likely to need next.
  ImpulseSum (*resolve)(const Pair* pairs, std::size_t count, const Physics& physics,
                        const DiskPointers& disks, Range upcoming);
};

}  // namespace carom::detail
