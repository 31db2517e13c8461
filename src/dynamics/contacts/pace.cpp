#include "dynamics/contacts/pace.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

/// The worst overlap, in radii. Any change of stiffness disturbs a pile, so there is none while the
/// overlap stays between the first and the last of these.
constexpr double least_overlap = 0.026;
constexpr double aimed_overlap = 0.032;
constexpr double most_overlap = 0.038;

/// In a deep pile, the worst overlap is about this many times the mean. Where the load is spread
/// more evenly, it is the mean that sets the stiffness.
constexpr double worst_over_mean = 8;

/// Contacts stiffen at once, but soften by no more than this share a step.
constexpr double softening = 0.02;

/// Substeps in a step. Few members can afford more.
constexpr double fewest_substeps = 4;
constexpr double most_substeps = 32;
constexpr double most_substeps_of_few = 256;
constexpr double few_members = 128;

/// A step that is this many times longer than those before does not yet soften the contacts.
constexpr double longer_step = 4;

/// In radii. An impact may pass from one disk to the next only a substep later.
constexpr double longest_travel = 0.25;

double stiffness_time_after(const ContactMemory& last, double dt, double duration, double most) {
  const double softest = dt / fewest_substeps;
  const double time = last.stiffness_time > 0 ? double{last.stiffness_time} : softest;
  const double overlap = double{last.strain} * time * time / 2;
  if (overlap > most_overlap) {
    return std::min(time, std::max(time * std::sqrt(aimed_overlap / overlap), dt / most));
  }
  if (overlap < least_overlap) {
    return std::max(time, std::min(time * (1 + softening * duration / dt), softest));
  }
  return time;
}

}  // namespace

float overall_strain(double worst, double mean) {
  return static_cast<float>(std::min(std::max(worst, worst_over_mean * mean), 1e38));
}

Pace choose_pace(const ContactMemory& last, float dt, float duration, std::size_t members,
                 float fastest) {
  const double most = std::clamp(most_substeps_of_few * few_members / static_cast<double>(members),
                                 most_substeps, most_substeps_of_few);
  const double time =
      std::max(stiffness_time_after(last, dt, duration, most), double{dt} / (longer_step * most));
  const double for_speed = std::min(double{fastest} / longest_travel, most / double{dt});
  constexpr double rounding = 1 - 0x1p-20;
  const double substeps = std::ceil(double{duration} * std::max(1 / time, for_speed) * rounding);
  return {static_cast<std::uint32_t>(substeps), static_cast<float>(double{duration} / substeps),
          static_cast<float>(time)};
}

}  // namespace carom::detail
