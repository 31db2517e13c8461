#include "apps/cli/plan.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "apps/cli/going_on.hpp"
#include "apps/cli/series.hpp"
#include "apps/common/warnings.hpp"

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

/// Whether the file is that of the earlier run. What follows a finished run's end is another's.
bool is_continued(const common::Output& output, Fingerprint written, bool is_finished) {
  if (!begins_with(output.file, written)) return false;
  if (is_finished && size_at_stake(output.file) > written.bytes) refuse_as_foreign(output);
  return true;
}

RunState sequel_to(RunState earlier, const RunFlags& flags) {
  RunState run = new_run(flags, earlier.steps_left);
  if (is_continued({"--log", flags.recording.log}, earlier.log_file, earlier.is_finished)) {
    run.log_file = earlier.log_file;
    run.log = std::move(earlier.log);
  }
  if (is_continued({"--trajectory", flags.recording.trajectory}, earlier.trajectory_file,
                   earlier.is_finished)) {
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
  const auto replace = [](std::string_view flag, std::optional<std::uint64_t> given,
                          std::uint64_t& left) {
    if (!given || *given == left) return;
    common::warn(
        detail::join(flag, " ", *given, " takes the place of the ", left,
                     " that this run had left: leave it out to finish the run as it was planned"));
    left = *given;
  };
  replace("--warmup", flags.warmup, saved->warmup_left);
  replace("--steps", flags.steps, saved->steps_left);
  saved->every = flags.recording.every.value_or(saved->every);
  return {Start::carried_on, *std::move(saved)};
}

}  // namespace carom::cli
