#include <array>
#include <functional>
#include <stdexcept>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/going_on.hpp"
#include "apps/cli/interruption.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/recorder.hpp"
#include "apps/cli/summary.hpp"
#include "apps/cli/threads.hpp"
#include "apps/cli/trace_file.hpp"
#include "apps/common/outputs.hpp"
#include "apps/common/warnings.hpp"

namespace carom::cli {
namespace {

void check_files(const RunFlags& flags, const Scene& scene) {
  using common::Output;
  const Recording& recording = flags.recording;
  common::check_outputs(
      std::array{Output{"--final", flags.final_table}, Output{"--log", recording.log},
                 Output{"--trajectory", recording.trajectory},
                 Output{"--checkpoint", recording.checkpoint, scene.is_checkpoint},
                 Output{"--speed-distribution", recording.speeds},
                 Output{"--radial-distribution", recording.radial}, Output{"--trace", flags.trace}},
      scene.files);
}

/// Counts down the steps, until they are done or the run is interrupted. In that case it calls
/// `rescue` before it writes anything else.
void simulate(Scene& scene, const RunFlags& flags, StepsLeft& left, Timing& timing, Meter& meter,
              const std::function<void()>& rescue) {
  ProgressBar progress(left.total());
  Recorder recorder(flags.recording, scene, left);
  while (left.warmup > 0 && !is_interrupted()) {
    scene.world.step(scene.dt);
    --left.warmup;
    recorder.after_warmup_step();
    progress.advance();
  }

  recorder.start();
  std::optional<detail::Trace> trace;
  if (!flags.trace.empty()) trace.emplace();
  while (left.measured > 0 && !is_interrupted()) {
    timing.step(scene.world, scene.dt);
    --left.measured;
    if (trace && left.measured > 0 &&
        trace->tasks.size() + trace->phases.size() > most_traced_spans) {
      write_trace(flags.trace, *trace);
      trace.reset();
      common::warn("the trace is full, and ends with step " + std::to_string(timing.steps));
    }
    meter.record(scene.world);
    recorder.after_step();
    progress.advance();
  }
  recorder.save();
  if (left.total() > 0) rescue();
  recorder.finish();
  if (trace) write_trace(flags.trace, *trace);
}

}  // namespace

void run(const RunFlags& flags) {
  with_threads(flags.threads, [&] {
    Scene scene = read_scene(flags.scene);
    World& world = scene.world;
    world.set_options(flags.method.applied_to(world.options()));
    check_files(flags, scene);
    common::warn_of_each(scene.warnings);
    if (world.size() == 0) common::warn("the scene has no disks: add a [[particles]] table");

    StepsLeft left{flags.warmup, flags.steps.value_or(scene.steps)};
    Timing timing;
    Meter meter;
    std::string checkpoint;
    const auto rescue = [&] {
      const std::string& own = flags.recording.checkpoint;
      const std::string file = own.empty() ? spare_checkpoint() : own;
      if (own.empty()) write_checkpoint(file, world, scene.dt, left.total());
      checkpoint = file;
    };
    catch_interruptions();
    try {
      simulate(scene, flags, left, timing, meter, rescue);
      if (!flags.final_table.empty()) write_table(flags.final_table, world);
      (flags.json ? print_json : print_text)({world, timing, meter});
      warn_of_limits(timing.totals);
    } catch (const std::exception& failure) {
      if (checkpoint.empty()) throw;
      common::warn(failure.what());
    }
    if (checkpoint.empty()) return;
    throw std::runtime_error(
        "interrupted after step " + std::to_string(world.steps()) +
        ", and saved in a checkpoint. To go on:\n  " +
        command_to_go_on(flags, checkpoint, world.steps(), left.warmup, left.measured));
  });
}

}  // namespace carom::cli
