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
  throw BadDisk{disks.index[static_cast<std::size_t>(spin - disks.spin.begin())],
                join("the spin ", *spin, ", but it must be finite")};
}

void Workspace::keep_starts(Range rows, const Columns& disks) {
  if (starts.empty()) return;
  for (std::uint32_t row = rows.begin; row < rows.end; ++row)
    starts[row] = {disks.x[row], disks.y[row]};
}

void bin_disks(const Step& step, const Columns& disks, CircleSource source, SurveyHints hints,
               Workspace& workspace) {
  const LayerClasses classes = step.layering->classes(
      step.executor, disks.size(), [&](std::uint32_t row) { return disks.tag[row]; },
      workspace.classes);
  const auto row = workspace.grid.bin(step.executor, disks.size(), source, hints, classes);
  if (!row) return;
  const Vec2 velocity{disks.vx[*row], disks.vy[*row]};
  throw BadDisk{disks.index[*row],
                join("the velocity ", velocity,
                     is_finite(velocity) ? ", which takes it beyond float32's range in this step"
                                         : ", but it must be finite")};
}

void find_disk_pairs(const Step& step, const Columns& disks, const Circles& circles,
                     Workspace& workspace) {
  Strips& strips = workspace.strips;
  find_pairs(step.executor, workspace.grid, circles, step.search, strips);
  step.layering->sift(step.executor, strips, [&](std::uint32_t row) { return disks.tag[row]; });
}

}  // namespace carom::detail
