#pragma once

// Adds up what an island's substeps and stiffness are chosen from.

#include <cstdint>
#include <span>

#include "contacts/expected_velocities.hpp"
#include "contacts/link_list.hpp"
#include "contacts/memory.hpp"
#include "contacts/substepping.hpp"

namespace carom::detail {

/// The census of the disks in `rows`, which it overwrites as scratch.
Census census_of(std::span<std::uint32_t> rows, const Physics& physics, const Columns& disks,
                 const ExpectedVelocities& velocities, const LinkList& links,
                 const MemoryIndex& last);

}  // namespace carom::detail
