#pragma once

#include <cstdint>
#include <span>

#include "dynamics/events/journal.hpp"
#include "geometry/convex.hpp"
#include "platform/executor.hpp"
#include "platform/function_ref.hpp"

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

/// Calls `visit(from, to)` for the stretches of time in which two shapes overlap. They are given as
/// they would be with their tracks at the origin. Stretches may touch each other.
void for_each_overlap(const geometry::Convex& a, Track of_a, const geometry::Convex& b, Track of_b,
                      Vec2 period, FunctionRef<void(float from, float to)> visit);

/// Each disk's way through a part.
class Tracks {
 public:
  /// `starts` are by row; with none, tracks are only ends. `disks` are at the part's end.
  void trace(const Executor& executor, const Part& part, std::span<const Vec2> starts,
             std::span<const Journal::Turn> turns, const Columns& disks);

  [[nodiscard]] Track operator[](std::uint32_t row) const {
    return {corners_.data() + firsts_[row], corners_.data() + firsts_[row + 1]};
  }

 private:
  Buffer<std::uint32_t> firsts_;
  Buffer<Corner> corners_;
};

}  // namespace carom::detail
