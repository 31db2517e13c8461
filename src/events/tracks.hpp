#pragma once

#include <cstdint>
#include <span>

#include "events/journal.hpp"
#include "geometry/convex.hpp"
#include "grid/circles.hpp"
#include "platform/executor.hpp"
#include "platform/function_ref.hpp"
#include "platform/small_vector.hpp"

namespace carom::detail {

/// Where something is at a time in the part.
struct Corner {
  Vec2d at;
  float time;
};

/// From the part's start to its end, in straight lines and without a jump at a periodic edge. With
/// one corner, it is only the end.
using Track = std::span<const Corner>;

geometry::Box bounds_of(Track track);

/// A time in the part at which two shapes overlap, and where they do.
struct Moment {
  float time;
  Vec2 point;
};

/// Calls `visit(from, to)` for the stretches of time in which two shapes overlap. They are given as
/// they would be with their tracks at the origin. Stretches may touch each other.
void for_each_overlap(const geometry::Convex& a, Track of_a, const geometry::Convex& b, Track of_b,
                      Vec2 period, FunctionRef<void(Moment from, Moment to)> visit);

/// Each disk's way through a part. Few are needed in full, so those are made on demand.
class Tracks {
 public:
  static constexpr std::uint32_t none = ~0U;
  using Room = SmallVector<Corner, 64>;

  /// What the solver knows of the part. All of it must outlast the tracks' use.
  struct Sources {
    const Part* part;
    /// At the part's end.
    const Columns* disks;
    /// By row. With none, tracks are only ends.
    std::span<const Vec2> starts;
    std::span<const Journal::Turn> turns;
    /// By row: other than 0 for a disk that does not fall freely. It may be null.
    const std::uint8_t* constrained;
    /// Nor do the rows from here on.
    std::uint32_t first_asleep = none;
  };

  void trace(const Executor& executor, const Sources& sources);

  /// Around all that the disk passes over.
  [[nodiscard]] Circles covers() const { return covers_.view(); }
  [[nodiscard]] Track track(std::uint32_t row, Room& room) const;

 private:
  Sources sources_{};
  CircleColumns covers_;
  /// By row, and by turn: places among the turns.
  Buffer<std::uint32_t> first_turns_;
  Buffer<std::uint32_t> next_turns_;
};

}  // namespace carom::detail
