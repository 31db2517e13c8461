#pragma once

// Into how many parts a step is split. The hits are exact in a part of any length, so this is a
// matter of speed, and of the bounds on a part. All of it follows from the world alone, never from
// the machine. The functions give fractions, and may ask for more parts than there are.

#include <cstdint>
#include <span>

#include "contacts/expected_velocities.hpp"
#include "contacts/link_list.hpp"
#include "disks/columns.hpp"
#include "impacts/outcome.hpp"
#include "step/step.hpp"

namespace carom::detail {

inline constexpr std::uint32_t most_parts = 64;
/// Lasting contacts need parts of some length, however long the step is.
inline constexpr std::uint32_t most_parts_with_contacts = 4096;

/// Rounds up to a multiple of the `intervals` of `Drag`.
std::uint32_t whole_parts(double parts, std::uint32_t intervals);

/// Into how many a part with those hits would best have been split.
double split_for_hits(const Tally& tally, std::size_t disks);

/// The same for a part with that many pairs of swept bounds and first hits, if they were all due to
/// speed.
double split_for_load(std::uint64_t pairs, std::uint64_t first_hits, std::size_t disks);

/// The parts that it takes for the disks to move a radius in a part, in the root mean square. More
/// would not shrink the swept bounds much, and so would not lighten the load.
double parts_for_usual_bounds(const Step& step, const Columns& disks);

/// The parts that it takes for no disk at all to move further than its diameter.
double parts_for_short_bounds(const Step& step, const Columns& disks);

/// The parts that it takes for the neighbour list of those constrained rows to be short, and to
/// last.
double parts_for_contacts(const Step& step, const Columns& disks,
                          std::span<const std::uint32_t> rows, const ExpectedVelocities& velocities,
                          const LinkList& links);

/// The parts that it takes for the paths to stay near the true flights, under the disks' own forces
/// and drags, and for their radii to change little.
double parts_for_forces(const Step& step);
/// The parts that it takes for every swept bound to fit a periodic box, with room for hits to speed
/// a disk up.
double parts_for_period(const Step& step, const Columns& disks);

}  // namespace carom::detail
