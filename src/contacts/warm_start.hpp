#pragma once

// Carries forces between a slice and the memory.

#include "contacts/memory.hpp"
#include "contacts/slices.hpp"

namespace carom::detail {

/// Writes the forces that the slice's pairs had `last` into their blocks.
void load_warm_start(const BodyPointers& bodies, const ContactMemory& last, bool with_rolling,
                     Slice& slice);

/// Adds the forces with which the slice ends a part of that duration to `next`, which has the
/// bodies at their own places.
void remember_forces(const ContactKernels& kernel, const Substepping& cohort, float duration,
                     Slice& slice, Gathered* gathered, ContactMemory& next);

}  // namespace carom::detail
