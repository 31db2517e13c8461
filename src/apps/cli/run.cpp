#include <array>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/cli/recorder.hpp"
#include "apps/cli/summary.hpp"
#include "apps/cli/threads.hpp"
#include "apps/cli/trace_file.hpp"

namespace carom::cli {
namespace {

void simulate(Scene& scene, const RunFlags& flags, Timing& timing, Meter& meter) {
  const std::uint64_t steps = flags.steps.value_or(scene.steps);
  ProgressBar progress(flags.warmup + steps);
  for (std::uint64_t step = 0; step < flags.warmup; ++step) {
    scene.world.step(scene.dt);
    progress.advance();
  }

  Recorder recorder(flags.recording, scene.world, steps);
  std::optional<detail::Trace> trace;
  if (!flags.trace.empty()) trace.emplace();
  for (std::uint64_t step = 0; step < steps; ++step) {
    timing.step(scene.world, scene.dt);
    if (trace && step + 1 < steps &&
        trace->tasks.size() + trace->phases.size() > most_traced_spans) {
      write_trace(flags.trace, *trace);
      trace.reset();
      warn("the trace is full, and ends with step " + std::to_string(step + 1));
    }
    meter.record(scene.world);
    recorder.after_step();
    progress.advance();
  }
  recorder.finish();
  if (trace) write_trace(flags.trace, *trace);
}

}  // namespace

void run(const RunFlags& flags) {
  with_threads(flags.threads, [&] {
    Scene scene = read_scene(flags.scene);
    World& world = scene.world;
    world.set_options(flags.method.applied_to(world.options()));
    const Recording& recording = flags.recording;
    check_outputs(std::array{Output{"--final", flags.final_table}, Output{"--log", recording.log},
                             Output{"--speed-histogram", recording.speeds},
                             Output{"--radial-distribution", recording.radial},
                             Output{"--trace", flags.trace}},
                  scene.files);
    warn_of_each(scene.warnings);
    if (world.size() == 0) warn("the scene has no disks: add a [[particles]] table");

    Timing timing;
    Meter meter;
    simulate(scene, flags, timing, meter);

    if (!flags.final_table.empty()) write_table(flags.final_table, world);
    (flags.json ? print_json : print_text)({world, timing, meter});
    warn_of_limits(timing.totals);
  });
}

}  // namespace carom::cli
