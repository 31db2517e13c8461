#pragma once

#include <cstdint>

#include "dynamics/contacts/memory.hpp"
#include "dynamics/contacts/patches.hpp"

namespace carom::detail {

/// Fills a patch's blocks with its pairs and its walls, and with the forces that those had `last`.
/// `colours` is scratch, a word for each body.
void list_contacts(const Leg& leg, const Bodies& bodies, const ContactMemory& last,
                   std::uint32_t* colours, Patch& patch);

/// What a patch's contacts came to in a leg.
struct ContactSum {
  /// Those that bear a force at its end.
  std::uint64_t count = 0;
  /// Those that bore one at some time, and their strains.
  std::uint64_t strained = 0;
  double strain = 0;
  double worst_strain = 0;
  double virial = 0;
};

/// The reverse, after a leg of that duration: adds the patch's forces to `next`, whose disks are
/// the bodies. The patch has a place there for each lane of its blocks, from `first_place` on.
ContactSum remember_contacts(const Leg& leg, float duration, Patch& patch,
                             std::uint32_t first_place, ContactMemory& next);

}  // namespace carom::detail
