#pragma once

#include "dynamics/physics.hpp"

namespace carom::detail {

/// A stretch of time that a solver takes in one go: a step, or a part of one.
struct Part {
  Physics physics;
  float duration;
  /// That of the whole step.
  float dt;
  /// No reach may be larger, or a pair could meet in two periodic images.
  float largest_reach;
  /// The shares of the step that are done at its start and its end.
  float from = 0;
  float to = 1;

  /// A time in the part, as one in the step and as a share of that.
  [[nodiscard]] double in_step(double time) const { return double{from} * double{dt} + time; }
  [[nodiscard]] float share_at(float time) const {
    const float share = from + (to - from) * (time / duration);
    return time < duration && share < to ? share : to;
  }
};

}  // namespace carom::detail
