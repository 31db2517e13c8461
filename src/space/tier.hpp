#pragma once

#include <cstdint>
#include <span>

#include <carom/collider.hpp>

#include "grid/grid.hpp"
#include "space/cover.hpp"
#include "space/placed.hpp"
#include "space/trail.hpp"

namespace carom::detail::space {

/// Is given a collider's index, and returns how far along the tube to go on: see `go_on`.
using Finder = FunctionRef<double(std::uint32_t index)>;

/// Some colliders as they were at one time, in a grid. A long one has a row of circles there.
class Tier {
 public:
  /// `colliders` are by index, and `cell_size` is the option. If it throws, the tier is unusable
  /// until the next call.
  void build(const Executor& executor, std::span<const Cover> covers,
             std::span<const Placed> colliders, float cell_size);

  /// Finds at least those that the trail touches, up to a fraction `limit` of it, and roughly in
  /// order along it. A long one may come several times. Returns the new limit.
  double search(const Trail& trail, double limit, Finder find) const;

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// By the grid's rows.
  [[nodiscard]] Circles circles() const { return circles_.view(); }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }
  /// Around all the circles.
  [[nodiscard]] const Box& bounds() const { return bounds_; }

 private:
  std::span<const Cover> cut_long(std::span<const Cover> covers, std::span<const Placed> colliders);
  void sort(const Executor& executor, std::span<const Cover> all, float least_radius);
  double search(const Group& group, const Trail& trail, double limit, Finder find) const;

  Buffer<Cover> cut_;
  Grid grid_;
  CircleColumns circles_;
  Buffer<std::uint32_t> indices_;
  Box bounds_;
};

}  // namespace carom::detail::space
