#pragma once

// What moving obstacles mean for lasting contacts.

#include <cstdint>
#include <span>

#include "contacts/leg.hpp"
#include "motion/part.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// The moving obstacles that are near members, or lately were.
///
/// They can press with any force. Members between them and something fixed store that in their
/// contacts, and would shoot out sideways like pips, also once the obstacle has stopped.
struct Squeeze {
  /// The highest speed of those near now, in radii of the members that they are near.
  float in_radii = 0;
  /// That of the last that were near, and for how many more steps it counts.
  float speed = 0;
  float steps_left = 0;
};

Squeeze find_squeeze(const Step& step, const Part& part, const Squeeze& last,
                     std::span<const std::uint32_t> rows, const Columns& disks);

Brake brake_for(const Step& step, const Part& part, const Squeeze& squeeze, const Pace& pace,
                std::span<const std::uint32_t> rows, const Columns& disks);

}  // namespace carom::detail
