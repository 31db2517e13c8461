#pragma once

// What the pointer does to the disks under it.

#include "apps/sandbox/simulation.hpp"
#include "platform/random.hpp"

namespace carom::sandbox {

/// Away from its middle. Call it before each step.
void push_disks(Simulation& simulation, const Circle& brush);

/// Tries a few places, and takes those that are free.
void spray_disks(Simulation& simulation, const Circle& brush, detail::Random& random);

}  // namespace carom::sandbox
