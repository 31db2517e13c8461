#include "dynamics/step.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "platform/fail.hpp"

namespace carom::detail {

void check_spins(const Executor& executor, const Columns& disks) {
  std::atomic<std::uint64_t> faults = 0;
  executor.for_each_piece(disks.spin.size(), [&](Range rows) {
    std::uint32_t own = 0;
    for (const float spin : std::span(disks.spin).subspan(rows.begin, rows.size())) {
      own += std::isfinite(spin) ? 0U : 1U;
    }
    add_if_any(faults, own);
  });
  if (faults == 0) return;
  const float* const spin = std::find_if_not(disks.spin.begin(), disks.spin.end(),
                                             [](float one) { return std::isfinite(one); });
  fail("the disk with index ", disks.index[static_cast<std::size_t>(spin - disks.spin.begin())],
       " has the spin ", *spin, ", but it must be finite");
}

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
