#include "step/splitting.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "grid/period.hpp"
#include "motion/flight_kernels.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// With more hits in a part, each hit has more neighbours to search, and errors spread further into
/// a tile's halo. Beyond this many hits a disk, another part is cheaper. It is a root mean square,
/// so a small dense cluster counts for more than its share.
constexpr double most_hits_per_disk = 4;

/// A step is split so that its busiest disk uses this share of the hits that it may have.
constexpr double easy_share = 0.5;

/// Fast disks have long swept bounds, and so many pairs, which each hit must look through again. A
/// disk's *load* is its pairs times its hits, where timing the pairs once counts as this many hits.
/// It grows with the square of the part's length. Gases, bullets and mixtures are fastest near
/// `best_load`.
constexpr double hits_for_timing = 0.125;
constexpr double best_load = 1.5;

/// In radii a part: how far constrained disks may go, in the root mean square over all disks, and
/// how far the smallest may fall from rest.
constexpr double most_travel_with_contacts = 1.5;
constexpr double most_fall_with_contacts = 0.125;

/// The same for any one linked disk. It is constrained at any speed, and must not run out of
/// substeps.
constexpr double most_travel_with_links = 32;
/// In radians a part: how far an obstacle may turn or oscillate while any disk is constrained.
constexpr double most_cycle_with_contacts = 0.25;

/// In radii: how far a disk's own force may take it from its path.
constexpr double most_sag = 0.01;

/// Of its radius: how much a disk may grow. Sensors and bounds go by the radius at the end.
constexpr double most_growth = 0.05;

constexpr std::uint32_t most_samples = 4096;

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

std::uint32_t whole_parts(double parts, std::uint32_t intervals) {
  const double each = std::ceil(std::max(1.0, parts) / intervals);
  return static_cast<std::uint32_t>(each) * intervals;
}

double split_for_hits(const Tally& tally, std::size_t disks) {
  const double mean_square =
      static_cast<double>(tally.crowding) / (static_cast<double>(disks) + phantom_disks);
  return std::max(std::sqrt(mean_square) / most_hits_per_disk,
                  double{static_cast<float>(tally.busiest) / most_own_hits} / easy_share);
}

double split_for_load(std::uint64_t pairs, std::uint64_t first_hits, std::size_t disks) {
  const double count = static_cast<double>(disks) + phantom_disks;
  const double hits = 2 * static_cast<double>(first_hits) / count;
  return std::sqrt(static_cast<double>(pairs) / count * (hits + hits_for_timing) / best_load);
}

double parts_for_usual_bounds(const Step& step, const Columns& disks) {
  double sum = 0;
  double samples = 0;
  for (std::uint32_t row = 0; row < disks.size(); row += disks.size() / most_samples + 1) {
    const double x = double{disks.vx[row]} / double{disks.radius[row]};
    const double y = double{disks.vy[row]} / double{disks.radius[row]};
    sum += x * x + y * y;
    ++samples;
  }
  return std::sqrt(sum / samples) * double{step.dt};
}

double parts_for_short_bounds(const Step& step, const Columns& disks) {
  return longest_travel(step, disks, 0, 2);
}

double parts_for_contacts(const Step& step, const Columns& disks,
                          std::span<const std::uint32_t> rows, const ExpectedVelocities& velocities,
                          const LinkList& links) {
  if (rows.empty()) return 0;
  double squares = 0;
  float least_radius = HUGE_VALF;
  for (const std::uint32_t row : rows) {
    const Vec2 velocity = velocities[row] * (step.dt / disks.radius[row]);
    squares += double{velocity.x * velocity.x + velocity.y * velocity.y};
    least_radius = std::min(least_radius, disks.radius[row]);
  }
  const double for_travel = std::sqrt(squares / disks.size()) / most_travel_with_contacts;
  const double for_fall =
      double{step.dt} * std::sqrt(double{length(step.physics.gravity())} /
                                  (2 * most_fall_with_contacts * double{least_radius}));
  float fastest = 0;
  for (const LinkList::Entry& entry : links.entries()) {
    for (const std::uint32_t row : {entry.rows.a, entry.rows.b})
      fastest = std::max({fastest, entry.surge, std::abs(disks.vx[row]) + std::abs(disks.vy[row])});
  }
  const double for_links =
      double{fastest} * double{step.dt} / (most_travel_with_links * double{least_radius});
  const double for_cycles =
      double{step.dt} * step.obstacles->fastest_cycle() / most_cycle_with_contacts;
  return std::min<double>(
      {std::max({for_travel, for_fall, for_links, for_cycles}), most_parts_with_contacts,
       static_cast<double>(step.max_substeps.value_or(most_parts_with_contacts))});
}

double parts_for_forces(const Step& step) {
  // Flight is exact under any drag, so that is worth no more parts than the world's.
  const double for_drag = double{step.forcing.drag} * double{step.dt} / gentle_decay;
  return std::max(
      double{step.dt} * std::sqrt(double{step.forcing.pull_per_radius} / (8 * most_sag)),
      std::min<double>(std::max(for_drag, step.growth_per_radius * double{step.dt} / most_growth),
                       most_parts));
}

double parts_for_period(const Step& step, const Columns& disks) {
  constexpr double headroom = 1.5;
  const Vec2 period = step.physics.period();
  if (period == Vec2{}) return 0;
  return headroom * longest_travel(step, disks, 2 * largest_radius_in(period), -2);
}

}  // namespace carom::detail
