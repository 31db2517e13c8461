#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/csv.hpp"
#include "apps/cli/threads.hpp"
#include "apps/cli/tiling.hpp"
#include "apps/cli/timing.hpp"
#include "apps/cli/trace_file.hpp"
#include "apps/common/gas.hpp"
#include "apps/common/outputs.hpp"
#include "apps/common/phases.hpp"
#include "apps/common/warnings.hpp"
#include "io/growing_file.hpp"
#include "io/output_file.hpp"

namespace carom::cli {
namespace {

/// The best of these many is reported, as other programs only ever slow a timing down.
constexpr int timings = 3;

/// About a tenth of a second's work.
constexpr std::uint64_t particle_steps_per_timing = 4'000'000;
constexpr std::uint64_t fewest_steps = 5;

/// They fill 40% of the box.
constexpr std::uint64_t default_disks = 10'000;

/// In ascending order, and starting at 1: speed-up is measured against that.
std::vector<int> thread_counts(std::vector<int> counts) {
  if (counts.empty()) {
    for (int count = 2; count < default_threads(); count *= 2) counts.push_back(count);
    counts.push_back(default_threads());
  }
  counts.push_back(1);
  std::sort(counts.begin(), counts.end());
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

constexpr std::array projected_cores{8, 16, 64};

/// What traced steps say about more cores than there are.
struct Projection {
  double serial_share = 0;
  /// For a step.
  std::array<double, projected_cores.size()> seconds{};
};

struct Profile {
  Timing timing;
  Projection projection;
};

/// Takes a few steps under the trace, and returns how long they spent outside its loops.
double serial_seconds(World& world, float dt, const detail::Trace& trace) {
  const double start = trace.now();
  for (std::uint64_t step = 0; step < fewest_steps; ++step) world.step(dt);
  double serial = trace.now() - start;
  for (const detail::Trace::Loop& loop : trace.loops) serial -= loop.span.length();
  return serial;
}

/// A step's work is cut up as it would be for that many cores, with the halos that this takes.
double project_step(World& world, float dt, int cores) {
  double best = HUGE_VAL;
  for (int turn = 0; turn <= timings; ++turn) {  // The first also finds the tiles their memory.
    detail::Trace trace;
    trace.planned_threads = cores;
    const double serial = serial_seconds(world, dt, trace);
    best = std::min(best, serial + projected_seconds(trace, cores));
  }
  return best / fewest_steps;
}

/// Reading the clock for each task slows a step down, so these are not among those that are timed.
Projection trace_steps(World& world, float dt, const std::string& file) {
  detail::Trace trace;
  const double serial = serial_seconds(world, dt, trace);
  trace.stop();
  if (!file.empty())
    detail::replace_file(file, [&](detail::TextSink sink) { print_trace(trace, sink); });

  Projection projection{serial / (serial + projected_seconds(trace, 1))};
  for (std::size_t at = 0; at < projected_cores.size(); ++at) {
    projection.seconds[at] = project_step(world, dt, projected_cores[at]);
  }
  return projection;
}

/// Every thread count starts from the same world, and so times the very same steps.
Profile time_steps(const World& start, float dt, const ScaleFlags& flags) {
  std::vector<Particle> disks;
  for (const std::uint32_t index : start.particles().index)
    disks.push_back(start.get(start.id(index)));
  World world(start.options());
  world.add(disks);

  const std::uint64_t steps =
      flags.steps.value_or(std::max(fewest_steps, particle_steps_per_timing / world.size()));
  for (std::uint64_t step = 0; step < flags.warmup; ++step) world.step(dt);
  Timing best;
  for (int turn = 0; turn < timings; ++turn) {
    Timing timing;
    while (timing.steps < steps) timing.step(world, dt);
    if (turn == 0 || timing.seconds < best.seconds) best = timing;
  }
  return {best, trace_steps(world, dt, flags.trace)};
}

std::vector<std::string> header() {
  std::vector<std::string> cells{"particles",        "threads",  "ns_per_particle_step",
                                 "steps_per_second", "speed_up", "efficiency"};
  for (const auto& phase : common::phases) cells.push_back(fmt::format("{}_ns", phase.first));
  cells.insert(cells.end(), {"median_step_ms", "p99_step_ms", "serial_percent"});
  for (const int cores : projected_cores)
    cells.push_back(fmt::format("projected_speed_up_{}", cores));
  return cells;
}

std::vector<std::string> row(std::size_t particles, int threads, const Profile& profile,
                             double one_thread_seconds) {
  const auto& [timing, projection] = profile;
  const auto number = [](double value) { return fmt::format("{:.2f}", value); };
  const double speed_up = one_thread_seconds / timing.seconds;
  std::vector<std::string> cells{std::to_string(particles),
                                 std::to_string(threads),
                                 number(timing.per_particle(timing.seconds)),
                                 number(timing.steps_per_second()),
                                 number(speed_up),
                                 number(speed_up / threads)};
  for (const auto& phase : common::phases) {
    cells.push_back(number(timing.per_particle(timing.totals.seconds.*phase.second)));
  }
  for (const double share : {0.5, 0.99})
    cells.push_back(fmt::format("{:.4g}", timing.step_seconds.at(share) * 1e3));
  cells.push_back(number(100 * projection.serial_share));
  const double one_thread_step = one_thread_seconds / static_cast<double>(timing.steps);
  for (const double seconds : projection.seconds)
    cells.push_back(number(one_thread_step / seconds));
  return cells;
}

}  // namespace

void scale(const ScaleFlags& flags) {
  Scene scene =
      flags.scene.empty() ? common::gas(default_disks, /*restitution=*/1) : read_scene(flags.scene);
  if (scene.world.size() == 0) throw Error(flags.scene + ": the scene has no disks to time");
  if (scene.world.obstacles().size() > 0 || !scene.world.links().empty()) {
    throw Error(flags.scene +
                ": the scene has obstacles or links, which scale cannot repeat: time it with run");
  }
  scene.world.set_options(flags.method.applied_to(scene.world.options()));
  common::check_outputs(
      std::array{common::Output{.flag = "--csv", .file = flags.csv, .grows = true},
                 common::Output{"--trace", flags.trace}},
      scene.files);
  common::warn_of_each(scene.warnings);

  std::optional<detail::GrowingFile> csv;
  if (!flags.csv.empty()) csv.emplace(flags.csv);
  const std::vector<std::string> names = header();
  const auto report = [&](const std::vector<std::string>& cells) {
    for (std::size_t at = 0; at < cells.size(); ++at) {
      fmt::print("{}{:>{}}", at > 0 ? "  " : "", cells[at], names[at].size());
    }
    fmt::print("\n");
    static_cast<void>(std::fflush(stdout));
    if (csv) csv->add_line(csv_row(cells));
  };

  report(names);
  for (const std::uint32_t particles : flags.particles) {
    const World start = tiled(scene.world, particles);
    double one_thread_seconds = 0;
    for (const int threads : thread_counts(flags.threads)) {
      Profile profile;
      with_threads(threads, [&] { profile = time_steps(start, scene.dt, flags); });
      if (threads == 1) one_thread_seconds = profile.timing.seconds;
      report(row(particles, threads, profile, one_thread_seconds));
    }
  }
}

}  // namespace carom::cli
