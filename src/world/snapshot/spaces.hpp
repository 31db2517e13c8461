#pragma once

// Saving and restoring a space.

#include <carom/space.hpp>

#include "platform/archive.hpp"

namespace carom::detail {

/// A world's obstacles, with their ids and the moves that wait for the next step.
void save_space(Saver& saver, const Space& space, const void* holder);

/// A digest of its colliders, their indices and those moves. It is 0 for an empty one.
std::uint64_t hash(const Space& space);

/// The result has that `holder`, as after `ChangeTracker::grant`. It takes `threads` and `simd`
/// from `machine`. Throws `Error` for a collider that such a space would refuse.
Space load_space(Loader& loader, const SpaceOptions& machine, const void* holder, Vec2 period);

}  // namespace carom::detail
