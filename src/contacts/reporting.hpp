#pragma once

// Tells the journal of the hits among members. `time` is in the part, and `flown` is how long that
// is after the bodies were where their motions have them.

#include <cstdint>

#include "contacts/kernels.hpp"
#include "events/journal.hpp"

namespace carom::detail {

void report_pair(const BodyPointers& bodies, const Block& block, std::uint32_t lane, float time,
                 float flown, float impulse, Journal::Writer& writer);
void report_wall(const BodyPointers& bodies, const Block& block, std::uint32_t lane, float time,
                 float flown, float push, Journal::Writer& writer);

/// After a leg's last substep: the contacts that have begun in it, and with no impact.
void report_new_contacts(const Leg& leg, const Blocks& blocks, float time, Journal& journal);

}  // namespace carom::detail
