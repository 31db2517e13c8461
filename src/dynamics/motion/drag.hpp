#pragma once

#include "dynamics/disks/columns.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

/// Linear drag over one step.
///
/// It slows all disks alike, so they keep to the paths that they would have without it, and only
/// get less far. The solvers therefore know nothing of it: they take a shorter step, and the
/// velocities are scaled afterwards. Without gravity that is exact. With it, the terminal speed is
/// too low by a share of (drag * dt)² / 12.
class Drag {
 public:
  Drag(float rate, float dt);

  [[nodiscard]] Step folded_into(Step step) const;
  void slow_down(const Executor& executor, Columns& disks) const;

 private:
  /// The share of a velocity that is left after the step, and its mean over the step.
  double left_ = 1;
  double mean_ = 1;
};

}  // namespace carom::detail
