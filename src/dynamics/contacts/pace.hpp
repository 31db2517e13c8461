#pragma once

#include <cstddef>
#include <cstdint>

#include "dynamics/contacts/memory.hpp"

namespace carom::detail {

/// How finely a part is cut for its lasting contacts, and how stiff they are.
struct Pace {
  std::uint32_t substeps = 1;
  /// The length of one.
  float substep = 0;
  /// At rest, a contact overlaps by as much as its force would move the disks in this time. It is
  /// never shorter than a substep. It follows the load and not dt, so that a pile keeps its shape.
  float stiffness_time = 0;
};

/// A contact's strain is its force, as an acceleration, over the smaller radius. This is the one
/// figure for all contacts that `choose_pace` goes by.
float overall_strain(double worst, double mean);

/// `fastest` is the highest speed of the `members`, in their radii a unit of time.
Pace choose_pace(const ContactMemory& last, float dt, float duration, std::size_t members,
                 float fastest);

}  // namespace carom::detail
