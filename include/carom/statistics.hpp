#pragma once

#include <cstdint>

#include <carom/execution.hpp>

namespace carom {

/// Wall time in seconds, by phase of the step.
struct PhaseTimes {
  double bin = 0;       ///< Choosing the grid, and each disk's cell.
  double sort = 0;      ///< Sorting the columns by cell, and moving the disks.
  double search = 0;    ///< Finding pairs.
  double resolve = 0;   ///< Times of impact, and impulses.
  double contacts = 0;  ///< Everything that is done for lasting contacts.
  double events = 0;    ///< Sensors, and putting the events in order.

  [[nodiscard]] double total() const { return bin + sort + search + resolve + contacts + events; }
  PhaseTimes& operator+=(const PhaseTimes& more);
};

/// What one step did. `seconds`, `threads` and `simd` aside, it is the same on every machine.
struct Statistics {
  /// The simulated time that these figures cover: the step's `dt`.
  double duration = 0;
  /// Pairs that the broad phase handed to the solver.
  std::uint64_t pairs = 0;
  /// Impacts between two disks.
  std::uint64_t collisions = 0;
  /// Impacts between a disk and a wall or an obstacle.
  std::uint64_t wall_collisions = 0;
  /// Disks that found no room, as between a moving obstacle and a fixed one: `Events::crushed`.
  std::uint64_t crushed_particles = 0;
  /// Normal impulse times centre distance, summed over the impacts and lasting contacts between
  /// disks.
  double virial = 0;
  /// Disks more than 2^14 of their radii from the origin. Positions there are a thousandth of a
  /// radius apart or more, so slow motion is coarse.
  std::uint64_t coarse_particles = 0;

  /// The continuous solver splits a busy step into parts.
  std::uint64_t parts = 0;
  /// The most hits that one disk took in a part, summed over the parts.
  std::uint64_t rounds = 0;
  /// The most substeps that an island of lasting contacts took in a part, summed over the parts.
  std::uint64_t substeps = 0;
  /// The lasting contacts that bore a force in the step's last substep, at walls and obstacles too.
  /// A few may have parted by the step's end, and `World::contacts` does not list those.
  std::uint64_t contacts = 0;
  /// 1 if it bent the physics to stay within a bound on its work: it dropped hits of a disk that
  /// is too fast, stopped elastic disks that are wedged, had too strong a drag, or gave an island
  /// too few substeps. No disk has crossed a wall or an obstacle.
  std::uint64_t limited_steps = 0;

  /// Wall time.
  PhaseTimes seconds = {};
  /// The threads that the step could use, and the kernels that it ran.
  int threads = 0;
  Simd simd = Simd::best;

  /// The disks that are asleep at the step's end.
  std::uint64_t sleeping = 0;

  /// The disks that sources added, and those that hits and sinks removed.
  std::uint64_t added = 0;
  std::uint64_t removed = 0;
  /// 1 if a source found no room for a disk, and waited.
  std::uint64_t waiting_steps = 0;

  /// Adds a later step: counts and times add up, and what describes a state keeps its worst, but
  /// for `sleeping`, which is the later one's.
  Statistics& operator+=(const Statistics& later);
};

}  // namespace carom
