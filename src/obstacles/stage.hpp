#pragma once

#include "disks/layering.hpp"
#include "grid/pair_search.hpp"
#include "obstacles/obstacles.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// What a phase of a step needs to find out what the disks meet.
struct Stage {
  Executor executor;
  SearchOptions search;
  const Kinds* kinds;
  /// Which disks push each other.
  const Layering* layering;
  const Obstacles* obstacles;
};

}  // namespace carom::detail
