#include "contacts/pace.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

/// The worst overlap, in radii. Above the most, contacts stiffen at once for the aimed one.
constexpr double most_overlap = 0.038;
constexpr double aimed_overlap = 0.032;

/// Softer contacts need fewer substeps, but make a pile settle anew. So they soften only where that
/// halves the substeps, and has done so for longer than a deep pile takes to ring once. They then
/// soften by a share a step, until they reach the softened overlap.
constexpr double softened_overlap = 0.026;
constexpr double slack_overlap = softened_overlap / 4;
constexpr double patience_in_steps = 40;
constexpr double softening = 0.02;

/// In a deep pile, the worst overlap is about this many times the mean. Where the load is spread
/// more evenly, it is the mean that sets the stiffness.
constexpr double worst_over_mean = 8;

/// Substeps in a step. Few members can afford more.
constexpr double fewest_substeps = 4;
constexpr double most_substeps = 32;
constexpr double most_substeps_of_few = 256;
constexpr double few_members = 128;

/// A change of order stirs a pile a little, and that must die away within the part.
constexpr double fewest_to_reverse = 12;

/// A step that is this many times longer than those before does not yet soften the contacts.
constexpr double longer_step = 4;

/// In radii. An impact may pass from one disk to the next only a substep later.
constexpr double most_radii = 0.25;

struct Stiffness {
  double time;
  double slack_steps = 0;
};

Stiffness stiffness_after(const Pace& last, double strain, double dt, double duration,
                          double most) {
  const double softest = dt / fewest_substeps;
  const double time = last.stiffness_time > 0 ? double{last.stiffness_time} : softest;
  const double overlap = strain * time * time / 2;
  if (overlap > most_overlap) {
    return {std::min(time, std::max(time * std::sqrt(aimed_overlap / overlap), dt / most))};
  }
  const double steps = duration / dt;
  const double slack_steps = last.slack_steps;
  if (slack_steps >= patience_in_steps && overlap < softened_overlap) {
    return {std::max(time, std::min(time * (1 + softening * steps), softest)), slack_steps};
  }
  return {time, overlap < slack_overlap ? slack_steps + steps : 0};
}

}  // namespace

Pace choose_pace(const Pace& last, Strain strain, float dt, float duration, std::size_t members,
                 float fastest) {
  const double of_mean = worst_over_mean * double{strain.mean};
  const double last_time = last.stiffness_time;
  const bool is_overloaded = of_mean * last_time * last_time / 2 > most_overlap;
  const double overloaded_steps = is_overloaded ? double{last.overloaded_steps + duration / dt} : 0;

  const double of_few = most_substeps_of_few * few_members / static_cast<double>(members);
  const double most = std::clamp(of_few, most_substeps, most_substeps_of_few);
  const double most_now =
      overloaded_steps > lasting_steps ? most : std::clamp(of_few, most_substeps_at_once, most);
  const Stiffness stiffness =
      stiffness_after(last, std::max(double{strain.worst}, of_mean), dt, duration, most_now);
  const double time = std::max(stiffness.time, double{dt} / (longer_step * most));
  const double for_speed = std::min(double{fastest} / most_radii, most_now / double{dt});
  constexpr double rounding = 1 - 0x1p-20;
  const double substeps = std::ceil(double{duration} * std::max(1 / time, for_speed) * rounding);
  return {.substeps = static_cast<std::uint32_t>(substeps),
          .substep = static_cast<float>(double{duration} / substeps),
          .stiffness_time = static_cast<float>(time),
          .slack_steps = static_cast<float>(stiffness.slack_steps),
          .overloaded_steps = static_cast<float>(overloaded_steps),
          .is_reversed = substeps >= fewest_to_reverse && !last.is_reversed};
}

}  // namespace carom::detail
