#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/format.h>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/cli/threads.hpp"
#include "apps/cli/tiling.hpp"
#include "apps/cli/timing.hpp"

namespace carom::cli {
namespace {

/// The best of these many is reported, as other programs only ever slow a timing down.
constexpr int timings = 3;

/// About a tenth of a second's work.
constexpr std::uint64_t particle_steps_per_timing = 4'000'000;
constexpr std::uint64_t fewest_steps = 5;

Scene default_gas() {
  Scene scene;
  scene.world.set_options({.size = {1200, 800}});
  scene.dt = 1.0F / 120;
  scatter(scene.world,
          {.count = 10'000, .radius = {2, 5}, .speed = {100, 200}, .density = {1, 20}});
  return scene;
}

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

/// Every thread count starts from the same world, and so times the very same steps.
Timing time_steps(const World& start, float dt, const ScaleFlags& flags) {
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
  return best;
}

std::vector<std::string> header() {
  std::vector<std::string> cells{"particles",        "threads",  "ns_per_particle_step",
                                 "steps_per_second", "speed_up", "efficiency"};
  for (const auto& phase : phases) cells.push_back(fmt::format("{}_ns", phase.first));
  return cells;
}

std::vector<std::string> row(std::size_t particles, int threads, const Timing& timing,
                             double one_thread_seconds) {
  const auto number = [](double value) { return fmt::format("{:.2f}", value); };
  const double speed_up = one_thread_seconds / timing.seconds;
  std::vector<std::string> cells{std::to_string(particles),
                                 std::to_string(threads),
                                 number(timing.per_particle(timing.seconds)),
                                 number(timing.steps_per_second()),
                                 number(speed_up),
                                 number(speed_up / threads)};
  for (const auto& phase : phases) {
    cells.push_back(number(timing.per_particle(timing.totals.seconds.*phase.second)));
  }
  return cells;
}

}  // namespace

void scale(const ScaleFlags& flags) {
  Scene scene = flags.scene.empty() ? default_gas() : read_scene(flags.scene);
  if (scene.world.size() == 0) throw Error(flags.scene + ": the scene has no disks to time");
  if (scene.world.obstacles().size() > 0) {
    throw Error(flags.scene +
                ": the scene has obstacles, which scale cannot repeat: time it with run");
  }
  scene.world.set_options(flags.method.applied_to(scene.world.options()));
  check_outputs(std::array{Output{"--csv", flags.csv}}, scene.files);
  warn_of_each(scene.warnings);

  std::optional<CsvFile> csv;
  if (!flags.csv.empty()) csv.emplace(flags.csv);
  const std::vector<std::string> names = header();
  const auto report = [&](const std::vector<std::string>& cells) {
    for (std::size_t at = 0; at < cells.size(); ++at) {
      fmt::print("{}{:>{}}", at > 0 ? "  " : "", cells[at], names[at].size());
    }
    fmt::print("\n");
    static_cast<void>(std::fflush(stdout));
    if (csv) csv->write_row(cells);
  };

  report(names);
  for (const std::uint32_t particles : flags.particles) {
    const World start = tiled(scene.world, particles);
    double one_thread_seconds = 0;
    for (const int threads : thread_counts(flags.threads)) {
      Timing timing;
      with_threads(threads, [&] { timing = time_steps(start, scene.dt, flags); });
      if (threads == 1) one_thread_seconds = timing.seconds;
      report(row(particles, threads, timing, one_thread_seconds));
    }
  }
}

}  // namespace carom::cli
