#pragma once

#include <cstdint>
#include <span>

#include "events/calendar.hpp"
#include "events/gap.hpp"

namespace carom::detail {

/// A lasting contact that has been reported, and has not ended.
struct OpenTouch {
  Party first;
  Party second;
  /// Of a wall, as in `gap_to_wall`.
  std::uint32_t side = 0;

  /// It tells the pair from all others that there are at one time.
  [[nodiscard]] std::uint64_t key() const;
};

/// Reports each lasting contact once as it begins, and once as it ends. A force may come and go
/// many times in between, so it goes by the gap.
class TouchTracker {
 public:
  /// Adds a hit to the journal for each of its touches that is new, and had no impact. `disks` are
  /// at the step's end. Nothing that outlasts a step changes before `commit`.
  void conclude(const Physics& physics, const Columns& disks, const Calendar& calendar,
                Journal& journal);
  void commit() noexcept;

  [[nodiscard]] std::span<const OpenTouch> open() const { return open_; }
  void adopt(Buffer<OpenTouch> open) noexcept { open_ = std::move(open); }

  void clear_events() { events_.clear(); }
  [[nodiscard]] std::span<const PartingEvent> events() const { return events_; }

 private:
  void close_removed(const Calendar& calendar);
  void open_new(const Calendar& calendar, Journal& journal);
  void close_parted(const Physics& physics, const Columns& disks, const Calendar& calendar);

  /// In order of their keys.
  Buffer<OpenTouch> open_;
  Buffer<PartingEvent> events_;

  Buffer<OpenTouch> next_open_;
  Buffer<PartingEvent> next_events_;
  Buffer<std::uint8_t> had_impact_;
  Buffer<std::uint32_t> rows_by_index_;
};

}  // namespace carom::detail
