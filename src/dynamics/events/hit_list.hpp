#pragma once

#include <span>

#include "dynamics/disks/ids.hpp"
#include "dynamics/events/journal.hpp"
#include "dynamics/obstacles/obstacles.hpp"
#include "grid/counting_sort.hpp"

namespace carom::detail {

/// What it takes to turn a journal's entries into events.
struct Calendar {
  const Ids& ids;
  const Obstacles& obstacles;
  /// The world's time at the step's start, and the step's length.
  double start;
  double dt;

  [[nodiscard]] double time(float share) const { return start + double{share} * dt; }
  [[nodiscard]] Party party(Who who) const {
    if (who.code < Who::obstacle) return {.particle = ids.id_in_use(who.code), .layer = who.layer};
    if (who.code == Who::wall) return {};
    return {.obstacle = obstacles.id(who.code - Who::obstacle), .layer = who.layer};
  }
};

/// A step's hits, in an order that they alone decide.
class HitList {
 public:
  /// `are_spread` says that they happen all through the step, and not at its end. If it throws, the
  /// old events stay.
  void write(const Executor& executor, std::span<const Journal::Blow> blows, bool are_spread,
             const Calendar& calendar);
  void clear() { events_.clear(); }
  [[nodiscard]] std::span<const HitEvent> events() const { return events_; }

 private:
  CountingSort sort_;
  /// Places among the blows.
  Buffer<std::uint32_t> order_;
  Buffer<HitEvent> events_;
};

}  // namespace carom::detail
