#include "dynamics/step.hpp"

#include "platform/fail.hpp"

namespace carom::detail {

void bin_disks(const Executor& executor, const Columns& disks, CircleSource source,
               float last_radius, Grid& grid) {
  const auto row = grid.bin(executor, disks.size(), source, last_radius);
  if (!row) return;
  const Vec2 velocity = disks.get(*row).velocity;
  fail("the disk with index ", disks.index[*row], " has the velocity ", velocity,
       is_finite(velocity) ? ", which takes it beyond float32's range in this step"
                           : ", but it must be finite");
}

}  // namespace carom::detail
