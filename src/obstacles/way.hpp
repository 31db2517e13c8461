#pragma once

#include <cstdint>

#include <carom/vec2.hpp>

namespace carom::detail {

/// A stretch of a disk's motion that was not followed exactly, and may lead into an obstacle.
struct Way {
  std::uint32_t row;
  Vec2 from;
  /// In the part. At `until`, the disk is where the columns have it.
  float since;
  float until;
  /// If not, it only loses its speed into an obstacle.
  bool bounces;
};

}  // namespace carom::detail
