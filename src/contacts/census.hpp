#pragma once

#include <cstdint>
#include <span>

#include "contacts/expected_velocities.hpp"
#include "contacts/link_list.hpp"
#include "contacts/memory.hpp"
#include "contacts/substepping.hpp"

namespace carom::detail {

/// Of the disks in those rows. It uses the list as scratch.
Census census_of(std::span<std::uint32_t> rows, const Physics& physics, const Columns& disks,
                 const ExpectedVelocities& velocities, const LinkList& links,
                 const MemoryIndex& last);

}  // namespace carom::detail
