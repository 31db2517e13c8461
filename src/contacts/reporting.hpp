#pragma once

// The events that lasting contacts give rise to.

#include "contacts/slices.hpp"
#include "events/journal.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

/// After a part of that duration: tells the journal of the slice's contacts that may have begun in
/// it.
void report_new_contacts(const BodyPointers& bodies, const Slice& slice, float duration,
                         Journal& journal);

/// The same for its crushed disks.
void report_crushed(const BodyPointers& bodies, const DiskPointers& disks, const Slice& slice,
                    Journal& journal);

/// Disks that are deep in each other are crushed too, if their island `is_squeezed`. That takes a
/// body.
void report_squeezed(const BodyPointers& bodies, const DiskPointers& disks, const Slice& slice,
                     FunctionRef<bool(std::uint32_t)> is_squeezed, Journal& journal);

}  // namespace carom::detail
