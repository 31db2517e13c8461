#pragma once

#include <span>

#include "events/calendar.hpp"
#include "events/journal.hpp"
#include "grid/counting_sort.hpp"

namespace carom::detail {

/// A step's hits, in an order that they alone decide.
class HitList {
 public:
  /// `are_spread` says that they happen all through the step, and not at its end. If it throws, the
  /// old events stay.
  void write(const Executor& executor, std::span<const Journal::Hit> hits, bool are_spread,
             const Calendar& calendar);
  void clear() { events_.clear(); }
  [[nodiscard]] std::span<const HitEvent> events() const { return events_; }

 private:
  CountingSort sort_;
  /// Places among the hits.
  Buffer<std::uint32_t> order_;
  Buffer<HitEvent> events_;
};

}  // namespace carom::detail
