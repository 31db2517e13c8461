#pragma once

#include <cstdint>
#include <optional>

#include "events/journal.hpp"
#include "motion/forcing.hpp"
#include "motion/walls.hpp"
#include "obstacles/nearby.hpp"
#include "obstacles/stage.hpp"
#include "obstacles/way.hpp"

namespace carom::detail {

/// Has the last word on where a disk ends, wherever its way was not followed exactly: it takes the
/// straight line from the last place that is known to be right, and slides it along whatever that
/// runs into. Moving obstacles come first, then the fixed ones and the walls, which thus win.
///
/// A disk that meets no obstacle is left as it is: which ones it is shown depends on the history of
/// the obstacles' grids, and must not bear on the result.
///
/// Each task needs its own, and the rows to itself.
class Depenetration {
 public:
  Depenetration(const Stage& stage, Journal& journal, const Part& part, const DiskPointers& disks);

  /// The way must not jump at a periodic edge, and the new position may lie beyond one. `few` is as
  /// for `Nearby`.
  void keep_out(const Way& way, Few few = unknown);
  /// The same for `way_of(n)`, for each n of a range, of which few are near an obstacle. They
  /// must end within the walls.
  template <class WayOf>
  void keep_out(Range range, const WayOf& way_of) {
    const auto circle_of = [&](std::size_t at) {
      const Way way = way_of(at);
      const float radius = disks_.radius[way.row];
      const Vec2 end{disks_.x[way.row], disks_.y[way.row]};
      const Vec2 half = (end - way.from) * 0.5F;
      return Ball{way.from.x + half.x, way.from.y + half.y,
                  radius + std::abs(half.x) + std::abs(half.y)};
    };
    stage_.obstacles->for_each_near(stage_.executor.simd(), range, circle_of,
                                    [&](std::uint32_t at, Few few) { keep_out(way_of(at), few); });
  }
  /// Returns the number of bounces.
  std::uint64_t finish();

 private:
  /// The disk at hand.
  struct Disk {
    std::uint32_t row;
    Kind kind;
    Forcing forcing;
    bool bounces;
    double radius;
    /// It is put back if its centre gets nearer to an obstacle than this.
    double least;
    /// In the step.
    double since;
    double until;
    Vec2d from;
    Vec2d to;
    /// The obstacles near its way. That holds only until one has touched it.
    Few few;
    bool is_touched = false;
    /// Whether it was touched by an obstacle that moves, and so may give it energy.
    bool is_driven = false;
    bool is_flung = false;
  };

  [[nodiscard]] std::span<const Near> find_near_way();
  [[nodiscard]] bool is_clear();
  /// Nothing for an obstacle that is not among those asked for, or that lets the disk through.
  [[nodiscard]] std::optional<Clearance> start_of(const Near& near, bool moving) const;
  void leave(bool moving);
  void slide(bool moving);
  [[nodiscard]] std::optional<Bump> first_entry(bool moving, double radius);
  void stop_in_wedge(Bump bump, Vec2d centre);
  [[nodiscard]] Vec2d carried(const Near& near, Vec2d point, double time) const;
  void push(Bump bump, Vec2d centre, bool changes_velocity);
  void rebound(const Bump& bump, double depth);
  [[nodiscard]] Vec2d confined(Vec2d centre) const {
    return within_walls(part_.physics, centre, disk_.radius);
  }
  [[nodiscard]] double energy_at(Vec2d centre) const;
  void slow_down_to(double energy);
  bool dig_out();
  bool sink_if_inside();

  const Stage& stage_;
  const Part& part_;
  DiskPointers disks_;
  Nearby nearby_;
  Journal::Writer writer_;
  /// Only in a step that is measured.
  std::optional<Loads::Writer> loads_;
  SharedLog<std::uint32_t>::Pen crushed_;
  std::uint64_t bounces_ = 0;
  Disk disk_{};
};

}  // namespace carom::detail
