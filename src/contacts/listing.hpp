#pragma once

#include <cstdint>

#include "contacts/patches.hpp"

namespace carom::detail {

/// Fills a patch's blocks with its pairs, its footings and its walls. `circles` are the bodies',
/// and `colours` is scratch, a word for each.
void list_contacts(const Leg& leg, const Circles& circles, std::uint32_t* colours, Patch& patch);

}  // namespace carom::detail
