#pragma once

// Predictions for pairs of disks.

#include <cstdint>
#include <span>

#include "impacts/part_start.hpp"
#include "impacts/path_kernels.hpp"
#include "motion/growth.hpp"
#include "platform/buffer.hpp"
#include "response/plane.hpp"

namespace carom::detail {

/// Some disks and their paths: those of a tile, or with no `disks` the world's as the part begins.
struct Rows {
  const PartStart* start;
  const TileDisk* disks = nullptr;
  const std::uint32_t* in_world = nullptr;

  [[nodiscard]] Path path(std::uint32_t row) const {
    if (disks != nullptr) return disks[row].path;
    const DiskPointers& all = start->disks;
    return {all.x[row], all.y[row], all.vx[row], all.vy[row], all.radius[row], 0, 0, 0};
  }
  [[nodiscard]] double shortest_hop(std::uint32_t row) const {
    if (!is_constrained(row)) return shortest_free_hop * double{start->part.duration};
    const Substep substep = start->constraints->substep_of(row);
    return shortest_constrained_hop * double{substep.until - substep.since};
  }
  [[nodiscard]] bool is_constrained(std::uint32_t row) const {
    return start->constraints != nullptr && start->is_constrained(row);
  }
  [[nodiscard]] std::uint32_t world_row(std::uint32_t row) const {
    return disks != nullptr ? in_world[row] : row;
  }
  [[nodiscard]] const Kind& kind(std::uint32_t row) const { return start->kind_of(world_row(row)); }
  [[nodiscard]] float growth(std::uint32_t row) const {
    return growth_of(start->part.physics, start->disks, world_row(row));
  }
  [[nodiscard]] float growth(Pair rows) const { return growth(rows.a) + growth(rows.b); }
  [[nodiscard]] Forcing forcing(std::uint32_t row) const {
    return forcing_of(start->part.physics, start->disks, world_row(row));
  }
};

/// The pairs that meet, and those that `PathKernels` flags.
struct PairPredictions {
  Buffer<PairHit> hits;
  Buffer<Pair> flagged;

  /// Replaces both lists. A pair may come twice.
  void predict(Rows rows, std::span<const Pair> pairs, float opening = 0);
};

}  // namespace carom::detail
