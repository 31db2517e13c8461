#pragma once

#include <cstdint>
#include <span>

#include <carom/statistics.hpp>

#include "contacts/bodies.hpp"
#include "contacts/memory.hpp"
#include "contacts/patches.hpp"

namespace carom::detail {

/// Takes the members through a part in substeps, with their lasting contacts and their impacts on
/// each other. See docs/contacts.md.
class ContactSolver {
 public:
  /// Moves those rows to the part's end, and adds to the statistics. `next` gets their forces, and
  /// may be `last` itself. Throws `TooManyPairs`.
  void advance(const Step& whole, const Part& part, std::span<const std::uint32_t> rows,
               const ContactMemory& last, ContactMemory& next, Columns& disks,
               Statistics& statistics);

  /// By row: the time of each member's last impact in that part, or 0.
  [[nodiscard]] const float* since() const { return since_.data(); }

 private:
  void list(const Step& step, const Part& part, const Leg& leg, float now,
            const ContactMemory& last, const DiskPointers& disks);
  /// Takes at least one of the substeps, and returns the first that it did not.
  std::uint32_t solve(const Step& step, const Part& part, const Leg& leg, std::uint32_t first);
  void remember(const Executor& executor, const Leg& leg, float duration, ContactMemory& next,
                Statistics& statistics);

  Bodies bodies_;
  Patches patches_;
  /// A word for each body.
  Buffer<std::uint32_t> scratch_;
  Buffer<ContactSum> sums_;
  Buffer<float> since_;
};

}  // namespace carom::detail
