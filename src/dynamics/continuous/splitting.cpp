#include "dynamics/continuous/splitting.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "dynamics/motion/flight_kernels.hpp"
#include "grid/period.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A round may take a disk's late hit before an earlier one that a chain of hits leads to. Up to
/// this many collisions a disk and part, that changes a gas's pressure by about 0.2% at most.
constexpr double most_collisions_per_disk = 0.4;

/// Pairs grow with the square of a fast disk's travel. Beyond this many a disk, timing them costs
/// more than sorting once more for a shorter part.
constexpr double most_pairs_per_disk = 16;

/// So that two or three disks that happen to meet do not count as a dense gas.
constexpr double phantom_disks = 8;

/// The most, over the disks, of the travel in a step over (fixed + per_radius * radius).
double longest_travel(const Step& step, const Columns& disks, float fixed, float per_radius) {
  const auto& kernel = kernels<FlightKernels>(step.executor.simd());
  std::atomic<float> most = 0;
  step.executor.for_each_piece(disks.size(), [&](Range rows) {
    const std::uint32_t first = rows.begin;
    const float own = kernel.fastest(&disks.vx[first], &disks.vy[first], &disks.radius[first],
                                     rows.size(), fixed / step.dt, per_radius / step.dt);
    raise_to(most, own);
  });
  return most;
}

}  // namespace

std::uint32_t whole_parts(double parts) {
  return static_cast<std::uint32_t>(std::clamp(std::ceil(parts), 1.0, double{most_parts}));
}

double parts_for_hits(double collisions, std::size_t disks) {
  return collisions / (static_cast<double>(disks) + phantom_disks) / most_collisions_per_disk;
}

double crowding(std::uint64_t pairs, std::size_t disks) {
  return std::sqrt(static_cast<double>(pairs) / (static_cast<double>(disks) + phantom_disks) /
                   most_pairs_per_disk);
}

double parts_for_short_reaches(const Step& step, const Columns& disks) {
  return longest_travel(step, disks, 0, 2);
}

double parts_for_period(const Step& step, const Columns& disks) {
  constexpr double headroom = 1.5;
  const Vec2 period = step.physics.period();
  if (period == Vec2{}) return 0;
  return headroom * longest_travel(step, disks, 2 * largest_radius_in(period), -2);
}

}  // namespace carom::detail
