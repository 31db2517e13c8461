#include "apps/cli/plan.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "apps/cli/series.hpp"

namespace carom::cli {
namespace {

constexpr std::uint64_t default_measurements = 100;

RunState new_run(const RunFlags& flags, std::uint64_t default_steps) {
  std::random_device source;
  const std::uint64_t steps = flags.steps.value_or(default_steps);
  const std::uint64_t interval = std::max<std::uint64_t>(1, steps / default_measurements);
  return {.id = std::uniform_int_distribution<std::uint64_t>()(source),
          .warmup_left = flags.warmup.value_or(0),
          .steps_left = steps,
          .every = flags.recording.every.value_or(interval)};
}

RunState sequel_to(RunState earlier, const RunFlags& flags) {
  RunState run = new_run(flags, earlier.steps_left);
  if (begins_with(flags.recording.log, earlier.log_file)) {
    run.log_file = earlier.log_file;
    run.log = std::move(earlier.log);
  }
  if (begins_with(flags.recording.trajectory, earlier.trajectory_file)) {
    run.trajectory_file = earlier.trajectory_file;
  }
  // Files that end with this very state do not get it twice.
  run.is_measured = earlier.is_measured && (flags.recording.log.empty() || run.log) &&
                    (flags.recording.trajectory.empty() || run.trajectory_file.bytes > 0);
  return run;
}

}  // namespace

Plan plan_run(const RunFlags& flags, const Scene& scene, std::optional<RunState> saved) {
  if (!saved) return {Start::fresh, new_run(flags, scene.steps)};

  // A run has one warm-up, at its start.
  const bool warms_up_again = flags.warmup.value_or(0) > 0 && saved->timing.steps > 0;
  if (saved->is_finished || warms_up_again) {
    return {Start::sequel, sequel_to(*std::move(saved), flags)};
  }
  saved->warmup_left = flags.warmup.value_or(saved->warmup_left);
  saved->steps_left = flags.steps.value_or(saved->steps_left);
  saved->every = flags.recording.every.value_or(saved->every);
  return {Start::carried_on, *std::move(saved)};
}

}  // namespace carom::cli
