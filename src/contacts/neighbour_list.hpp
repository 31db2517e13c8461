#pragma once

#include <cstdint>
#include <span>

#include "contacts/anchors.hpp"
#include "contacts/expected_velocities.hpp"
#include "contacts/link_list.hpp"
#include "disks/columns.hpp"
#include "grid/sorted_circles.hpp"
#include "motion/part.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// Where a centre is expected to stay for that time: a circle around its way, from where it is.
Ball skin_for(Vec2 velocity, float radius, float duration);

/// The pairs of constrained disks that may touch within a part. It numbers those disks in the order
/// of a grid of their own, as *entries*.
class NeighbourList {
 public:
  /// It leaves out the pairs that a link joins, and those with a disk that a hit removes. Throws
  /// `TooManyPairs`.
  void build(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
             const Columns& disks, const ExpectedVelocities& velocities, const LinkList& links,
             const Anchors& anchors);
  /// Once the islands are known. Two anchors keep the force that they have.
  void drop_pairs_among(const Executor& executor, const Anchors& anchors, const Columns& disks);

  [[nodiscard]] std::uint32_t size() const { return sorted_.grid().size(); }
  [[nodiscard]] std::uint32_t row(std::uint32_t entry) const { return rows_[entry]; }
  /// Only in a part with links.
  [[nodiscard]] std::uint32_t entry_of(std::uint32_t row) const { return entries_[row]; }
  [[nodiscard]] Ball skin(std::uint32_t entry) const { return skins_[sorted_.origins()[entry]]; }
  /// Their pairs are of entries.
  [[nodiscard]] const Strips& strips() const { return strips_; }
  /// Whether it lists two disks that collide. Within rounding of the limit, it says no.
  [[nodiscard]] bool has(Pair entries) const;

 private:
  Vec2 period_;
  /// These are in the order of the rows that it was given.
  Buffer<Ball> skins_;
  CircleColumns circles_;
  Buffer<std::uint8_t> classes_;

  SortedCircles sorted_;
  Strips strips_;
  /// By entry, and by row.
  Buffer<std::uint32_t> rows_;
  Buffer<std::uint32_t> entries_;
};

}  // namespace carom::detail
