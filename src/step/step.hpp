#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <carom/statistics.hpp>

#include "disks/columns.hpp"
#include "disks/layering.hpp"
#include "disks/links.hpp"
#include "grid/grid.hpp"
#include "grid/pair_search.hpp"
#include "grid/strips.hpp"
#include "motion/bath.hpp"
#include "motion/drag.hpp"
#include "motion/forcing.hpp"
#include "motion/growth.hpp"
#include "motion/physics.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

class Journal;
class Sensors;

/// What a solver is asked to do. It reads one set of columns and writes another, so a step that
/// throws has changed nothing, and one that returns is committed by a swap.
struct Step : Stage {
  Physics physics;
  float dt;
  /// How many steps came before.
  std::uint64_t number;
  /// Above every disk's index.
  std::uint32_t index_limit;

  const Drag* drag = nullptr;
  /// Whether to search among all disks at once, whatever their layers, and then sift the pairs.
  bool merges_layers = false;
  /// The options `sleep` and `max_substeps`.
  bool may_sleep = true;
  std::optional<std::uint32_t> max_substeps = std::nullopt;
  const Links* links = nullptr;
  ForceSurvey forcing = {};
  /// The highest growth rate of a disk, over its radius.
  double growth_per_radius = 0;
  /// The disks have already had the bath's first kick.
  Bath bath = {};
  /// It starts as the last step left it, and the solver updates it.
  PressureGauge* gauge = nullptr;
  Journal* journal = nullptr;
  /// Null if nothing is to be sensed.
  Sensors* sensors = nullptr;
};

/// Memory that any solver reuses from step to step. Nothing in it outlasts a step.
struct Workspace {
  Grid grid;
  Strips strips;
  Buffer<std::uint8_t> classes;
  /// By sorted row, if obstacles or sensors need it: where the disk started the part.
  Buffer<Vec2> starts;

  /// Copies those rows' positions to `starts`, unless that is empty.
  void keep_starts(Range rows, const Columns& disks);
};

/// Thrown for a disk that cannot take the step. The world turns it into an `Error` with its id.
struct BadDisk {
  std::uint32_t index;
  /// Worded to follow "has".
  std::string fault;
};

/// Thrown if merged layers give too many pairs, as when a crowd that ignores itself stands on one
/// spot. The world takes the step again, with the layers apart.
struct CrowdedLayers {};

/// Throws `BadDisk` for the first disk whose spin is not finite.
void check_spins(const Executor& executor, const Columns& disks);

/// The same for a force that is not, or that takes its disk beyond float32's range in the step.
void check_forces(const Step& step, const Columns& disks);

/// Returns `Step::growth_per_radius`. Throws `BadDisk` for the first disk that would outgrow the
/// box.
double check_growth(const Step& step, const Columns& disks);

/// For the `PressureGauge`, without the contacts.
inline std::uint64_t hits_in(const Statistics& statistics) {
  return 2 * statistics.collisions + statistics.wall_collisions;
}

/// Bins where the disks are going. Throws `BadDisk` for the first disk for which that is not
/// finite.
void bin_disks(const Step& step, const Columns& disks, CircleSource source, SurveyHints hints,
               Workspace& workspace);

/// After the sort: gives the strips the pairs of circles that touch, and whose disks push each
/// other. Throws `TooManyPairs` or `CrowdedLayers`. It may leave out a pair if both its rows have
/// one of the `marks`.
void find_disk_pairs(const Step& step, const Columns& disks, const Circles& circles,
                     Workspace& workspace, const std::uint8_t* marks = nullptr);

}  // namespace carom::detail
