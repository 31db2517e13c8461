#pragma once

// The discrete solver's SIMD kernel, which resolves pairs that overlap.

#include <cstddef>

#include <carom/pair_finder.hpp>

#include "disks/columns.hpp"
#include "motion/physics.hpp"
#include "platform/function_ref.hpp"
#include "response/virial.hpp"

namespace carom::detail {

/// Is shown pairs that share no disk, just before they are resolved.
using PairWatcher = FunctionRef<void(const Pair* pairs, std::size_t count)>;

/// Is shown them again afterwards, with a column for each part of their virials.
using VirialWatcher =
    FunctionRef<void(const Pair* pairs, std::size_t count, Tensor<const float*> virials)>;

/// Either may be null.
struct Watchers {
  const PairWatcher* before;
  const VirialWatcher* after;
};

struct OverlapKernels {
  /// Takes the pairs one after the other, in an order that they alone decide. Each gets an impulse
  /// if it approaches, and is then moved apart until it just touches: in inverse proportion to
  /// mass, never through a wall, and with no change of velocity. `upcoming` is a hint: the rows
  /// that this thread is likely to need next.
  ImpulseSum (*resolve)(const Pair* pairs, std::size_t count, const Physics& physics,
                        const DiskPointers& disks, Range upcoming, Watchers watchers);
};

/// Out of line, as a kernel must not compile a copy of what `std::vector` shares with other code.
const Kind& locks_of(const Physics& physics, std::uint32_t tag);

}  // namespace carom::detail
