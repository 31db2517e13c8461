#pragma once

// Carries forces between the blocks and the memory.

#include <cstdint>

#include "contacts/kernels.hpp"
#include "contacts/memory.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Blocks take the bodies in no order. So these are asked for beforehand, in theirs.
void warm_forces(const ContactMemory& last, const std::uint32_t* places, Range bodies);

/// Writes the forces that the contacts had `last` into `push` and `rub`. `places` are the bodies'.
void recall_forces(const Leg& leg, const ContactMemory& last, const std::uint32_t* places,
                   const Blocks& blocks);

/// Makes those bodies the disks of `next` at the same places, with no forces, after a leg of that
/// duration. `counts` is scratch, a word for each body.
void clear_forces(const Leg& leg, float duration, Range bodies, std::uint32_t* counts,
                  ContactMemory& next);

/// After that, adds the forces with which the contacts end a leg of that duration.
ContactSum remember_forces(const ContactKernels& kernel, const Leg& leg, float duration,
                           const Blocks& blocks, std::uint32_t* counts, ContactMemory& next);

}  // namespace carom::detail
