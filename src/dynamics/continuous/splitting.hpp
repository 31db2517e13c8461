#pragma once

#include <cstdint>

#include "dynamics/disks/columns.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

// Into how many parts a step is split. These give fractions, and may ask for more than there are.

inline constexpr std::uint32_t most_parts = 64;

/// A whole number, from 1 to `most_parts`.
std::uint32_t whole_parts(double parts);

/// What it takes to keep the hits of a step, which has that many, close to their true order.
double parts_for_hits(double collisions, std::size_t disks);

/// How many times as many parts would bring a part's pairs down to what is cheap, if they were all
/// due to speed.
double crowding(std::uint64_t pairs, std::size_t disks);

/// What it takes for no disk to move further than its own diameter in a part. More would not
/// shrink the reaches much, and so would not give fewer pairs.
double parts_for_short_reaches(const Step& step, const Columns& disks);

/// What it takes for every reach to fit a periodic box, with room for hits to speed a disk up.
double parts_for_period(const Step& step, const Columns& disks);

}  // namespace carom::detail
