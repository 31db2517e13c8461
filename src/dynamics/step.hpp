#pragma once

#include <cstdint>

#include "dynamics/columns.hpp"
#include "dynamics/physics.hpp"
#include "grid/grid.hpp"
#include "grid/pair_search.hpp"
#include "grid/strips.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// What a solver is asked to do. It reads one set of columns and writes another, so a step that
/// throws has changed nothing, and one that returns is committed by a swap.
struct Step {
  Executor executor;
  Physics physics;
  SearchOptions search;
  float dt;
  /// Above every disk's index.
  std::uint32_t index_limit;
};

/// Memory that any solver reuses from step to step. Nothing in it outlasts a step.
struct Workspace {
  Grid grid;
  Strips strips;
};

/// Throws an `Error` that names the first disk whose spin is not finite.
void check_spins(const Executor& executor, const Columns& disks);

/// Bins where the disks are going. Throws an `Error` that names the first disk for which that is
/// not finite.
void bin_disks(const Executor& executor, const Columns& disks, CircleSource source,
               float last_radius, Grid& grid);

}  // namespace carom::detail
