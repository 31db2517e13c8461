#pragma once

#include <cstdint>
#include <span>

#include <carom/collider.hpp>

#include "grid/grid.hpp"
#include "space/cover.hpp"

namespace carom::detail::space {

/// Is given a collider's index, and returns how far along the capsule to go on: see `go_on`.
using Finder = FunctionRef<double(std::uint32_t index)>;

/// Tells which circles a capsule touches, and how far along it.
class Trail {
 public:
  explicit Trail(const Capsule& capsule);

  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] Vec2d at(double distance) const { return start_ + direction_ * distance; }
  /// The distances between which it may touch the box. The first is the larger if it does not.
  [[nodiscard]] std::pair<double, double> within(const Box& box) const;

  /// The distance at which it is nearest to a circle that it touches, or -1.
  [[nodiscard]] double nearest(Ball ball) const {
    const Vec2d offset = Vec2d{ball.x, ball.y} - start_;
    const double distance = std::clamp(dot(offset, direction_), 0.0, length_);
    const Vec2d aside = offset - direction_ * distance;
    const double reach = radius_ + double{ball.radius} + distance * rounding;
    return dot(aside, aside) <= reach * reach ? distance : -1;
  }

 private:
  static constexpr double rounding = 0x1p-40;

  Vec2d start_;
  Vec2d direction_;
  double length_;
  double radius_;
};

/// Some colliders as they were at one time, in a grid. A long one has a row of circles there.
class Tier {
 public:
  /// `colliders` are by index, and `cell_size` is the option. If it throws, the tier is unusable
  /// until the next call.
  void build(const Executor& executor, std::span<const Cover> covers,
             std::span<const Collider> colliders, float cell_size);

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
  std::span<const Cover> cut_long(std::span<const Cover> covers,
                                  std::span<const Collider> colliders);
  void sort(const Executor& executor, std::span<const Cover> all, float least_radius);
  double search(const Group& group, const Trail& trail, double limit, Finder find) const;

  Buffer<Cover> cut_;
  Grid grid_;
  CircleColumns circles_;
  Buffer<std::uint32_t> indices_;
  Box bounds_;
};

}  // namespace carom::detail::space
