#pragma once

#include <cstdint>
#include <span>

#include "events/calendar.hpp"
#include "events/journal.hpp"

namespace carom::detail {

/// A stretch of a step, in shares of it, in which a sensor overlaps something.
struct Overlap {
  struct Side {
    Who who;
    bool is_sensor;
    /// Whether the overlap removes it.
    bool is_used_up;
  };

  /// `a` has the lower code.
  Side a;
  Side b;
  float from;
  float to;
  /// Where they touch at those times.
  Vec2 first_point;
  Vec2 last_point;
  /// The two were only tested at the step's end.
  bool is_at_end;
};

/// An overlap that has been reported, and has not ended.
struct OpenOverlap {
  Party a;
  Party b;
  /// As in `Overlap`.
  bool a_is_sensor = false;
  bool b_is_sensor = false;
  bool is_at_end = false;
  Vec2 last_point;

  /// The two codes.
  [[nodiscard]] std::uint64_t pair() const;
};

/// Turns each step's overlaps into entries and exits. For that, it keeps those that are still open.
class OverlapTracker {
 public:
  /// Uses up the overlaps. It adds the sensors that they remove to the journal, and takes their
  /// later hits out. Nothing that outlasts a step changes before `commit`.
  void conclude(Buffer<Overlap>& overlaps, Layers reported, const Calendar& calendar,
                Journal& journal);
  void commit() noexcept;

  [[nodiscard]] std::span<const OpenOverlap> open() const { return open_; }
  void adopt(Buffer<OpenOverlap> open) noexcept { open_ = std::move(open); }

  void clear_events() { events_.clear(); }
  [[nodiscard]] std::span<const SensorEvent> events() const { return events_; }

 private:
  /// An event, and its place among those of its time.
  struct Draft {
    SensorEvent event;
    std::size_t number;
  };

  [[nodiscard]] float end_of(std::uint32_t code) const;
  void cut_off_removed(Buffer<Overlap>& overlaps, std::uint32_t index_limit, Journal& journal);
  void report(const OpenOverlap& open, bool entered, double time, Vec2 point);
  void close(const OpenOverlap& open, const Calendar& calendar);

  /// In order of their codes.
  Buffer<OpenOverlap> open_;
  Buffer<SensorEvent> events_;

  Buffer<OpenOverlap> next_open_;
  Buffer<SensorEvent> next_events_;
  Buffer<Draft> drafts_;
  /// By index, if any disk is removed: the share of the step at which it is.
  Buffer<float> ends_;
};

}  // namespace carom::detail
