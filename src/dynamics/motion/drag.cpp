#include "dynamics/motion/drag.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

/// Beyond this, a step leaves nothing of a velocity that float32 could show.
constexpr double most_decay = 1e4;

/// A speed that decayed into the denormal numbers would slow every later step down.
constexpr float least_speed = 1e-30F;

/// (1 - exp(-x)) / x. The C library's exp differs from platform to platform.
double mean_of_decay(double x) {
  if (x > 0x1p-10) {
    const double half = mean_of_decay(x / 2);
    return half * (1 - half * x / 4);
  }
  return 1 - x / 2 * (1 - x / 3 * (1 - x / 4));
}

}  // namespace

Drag::Drag(float rate, float dt) {
  const double decay = std::min(double{rate} * double{dt}, most_decay);
  mean_ = mean_of_decay(decay);
  left_ = std::max(0.0, 1 - mean_ * decay);
}

Step Drag::folded_into(Step step) const {
  step.dt = static_cast<float>(double{step.dt} * mean_);
  // In the shorter step, a disk must still fall about as far. Under heavy drag, that is as far as
  // its terminal speed takes it.
  const double stronger = std::min(1 / (mean_ * mean_), 2 / mean_);
  for (Axis* const axis : {&step.physics.x, &step.physics.y}) {
    axis->gravity = static_cast<float>(double{axis->gravity} * stronger);
  }
  return step;
}

void Drag::slow_down(const Executor& executor, Columns& disks) const {
  if (left_ == 1) return;
  const auto left = static_cast<float>(left_);
  executor.for_each_piece(disks.size(), [&](Range rows) {
    for (Buffer<float>* const column : {&disks.vx, &disks.vy, &disks.spin}) {
      if (column->empty()) continue;
      for (float& speed : std::span(*column).subspan(rows.begin, rows.size())) {
        speed = (std::abs(speed) < least_speed ? 0 : speed) * left;
      }
    }
  });
}

}  // namespace carom::detail
