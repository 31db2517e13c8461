#pragma once

#include <cstdint>

#include "disks/layering.hpp"
#include "events/overlaps.hpp"
#include "events/tracks.hpp"
#include "grid/sorted_circles.hpp"
#include "obstacles/box_grid.hpp"
#include "obstacles/solid.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// Finds what overlaps the sensors in a step, and when. It follows the solver part by part, and
/// changes no disk.
class Sensors {
 public:
  /// The obstacles must be prepared. `are_swept` is false for a solver that sees only a step's end.
  void begin_step(const Kinds& kinds, const Obstacles& obstacles, Layers reported, bool are_swept);
  /// For another try at the step.
  void clear() { overlaps_.entries.clear(); }
  /// If not, it needs no more calls in this step.
  [[nodiscard]] bool is_on() const { return follows_disks() || among_obstacles_; }
  /// If so, it needs their starts and their turns.
  [[nodiscard]] bool follows_disks() const { return among_disks_ || with_obstacles_; }

  /// After a part. Throws `TooManyPairs`.
  void watch(const Stage& stage, const Tracks::Sources& sources);

  /// In no order.
  [[nodiscard]] Buffer<Overlap>& overlaps() { return overlaps_.entries; }

 private:
  using Pen = SharedLog<Overlap>::Pen;

  /// One of the two that may overlap.
  struct Side {
    Overlap::Side side;
    geometry::Convex hull;
    Track track;
  };

  [[nodiscard]] Side disk_side(const Stage& stage, const Columns& disks, std::uint32_t row,
                               Tracks::Room& room) const;
  void add_covers(const Columns& disks, std::uint32_t row, double longest, float largest,
                  Tracks::Room& room);
  void cover_tracks(const Stage& stage, const Columns& disks);
  void watch_disks(const Stage& stage, const Part& part, const Columns& disks);
  void watch_obstacle(const Stage& stage, const Part& part, const Side& other, const Near& near,
                      Pen& pen) const;
  void watch_obstacles(const Stage& stage, const Part& part, const Columns& disks);
  void watch_among_obstacles(const Stage& stage, const Part& part);

  Rule rule_;
  Layering layering_;
  bool are_swept_ = false;
  bool among_disks_ = false;
  bool with_obstacles_ = false;
  bool among_obstacles_ = false;

  Tracks tracks_;
  /// Circles around the tracks, and the row of each.
  CircleColumns covers_;
  Buffer<std::uint32_t> cover_rows_;
  Buffer<std::uint8_t> cover_classes_;
  /// The sensors' covers, while those are few.
  Buffer<BoxGrid::Item> items_;
  BoxGrid sensor_grid_;
  SortedCircles sorted_;
  Strips strips_;
  SharedLog<Overlap> overlaps_;
};

}  // namespace carom::detail
