#pragma once

// Sources, which add disks after each step.

#include <cstdint>

#include <carom/world.hpp>

#include "platform/buffer.hpp"

namespace carom::detail {

/// How far a source has got.
struct Feed {
  /// How much of the next disk is due, from 0 to 1. At 1, the source is waiting.
  double due = 0;
  /// The disks so far.
  std::uint64_t count = 0;
};

/// After a step of `dt`: adds the disks that the source at that place in the options has made in
/// it, and appends their ids. Returns false if it found no room for one.
bool run_source(World& world, std::size_t place, double dt, Feed& feed, Buffer<ParticleId>& added);

}  // namespace carom::detail
