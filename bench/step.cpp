#include "common.hpp"
#include "support/pile.hpp"
#include "thread_pool.hpp"

namespace carom::bench {
namespace {

/// Times the whole step, and shows each phase beside it in nanoseconds a disk.
void time_steps(benchmark::State& state, World& world, float dt, int warmup_steps = 30) {
  for (int step = 0; step < warmup_steps; ++step) world.step(dt);
  Statistics totals;
  for ([[maybe_unused]] const auto iteration : state) {
    world.step(dt);
    totals += world.statistics();
  }
  report_per_disk(state, world.size());
  const double scale =
      1e9 / static_cast<double>(state.iterations()) / static_cast<double>(world.size());
  state.counters["bin_ns"] = totals.seconds.bin * scale;
  state.counters["sort_ns"] = totals.seconds.sort * scale;
  state.counters["search_ns"] = totals.seconds.search * scale;
  state.counters["resolve_ns"] = totals.seconds.resolve * scale;
  state.counters["contacts_ns"] = totals.seconds.contacts * scale;
}

/// By disks and threads.
void step(benchmark::State& state, Solver solver) {
  World world =
      gas(state.range(0), {.solver = solver, .threads = static_cast<int>(state.range(1))});
  time_steps(state, world, gas_dt);
}

/// The same on a plain pool of the caller's own, to hold against oneTBB.
void step_on_own_threads(benchmark::State& state, Solver solver) {
  ThreadPool pool(static_cast<int>(state.range(1)));
  World world = gas(state.range(0), {.solver = solver, .parallel_for = pool.parallel_for()});
  time_steps(state, world, gas_dt);
}

void step_by_simd(benchmark::State& state) {
  const Simd level = simd_levels()[static_cast<std::size_t>(state.range(0))];
  World world = gas(100'000, {.solver = Solver::discrete, .threads = 1, .simd = level});
  state.SetLabel(std::string(name(level)));
  time_steps(state, world, gas_dt);
}

/// The least that a step could take: it writes each of a disk's seven values once.
void copy_columns(benchmark::State& state) {
  const std::vector<float> from(7 * static_cast<std::size_t>(state.range(0)), 1);
  std::vector<float> to(from.size());
  for ([[maybe_unused]] const auto iteration : state) {
    std::ranges::copy(from, to.begin());
    benchmark::ClobberMemory();
    benchmark::DoNotOptimize(to.data());
  }
  report_per_disk(state, static_cast<std::size_t>(state.range(0)));
}

/// From its collapse to its rest, by disks and threads.
void pile(benchmark::State& state, float friction) {
  const double side = std::sqrt(static_cast<double>(state.range(0)));
  World world = test::pile(
      static_cast<int>(std::lround(1.22 * side)), static_cast<int>(std::lround(side / 1.22)),
      {.restitution = 0, .friction = friction, .threads = static_cast<int>(state.range(1))});
  time_steps(state, world, test::pile_dt, 0);
  state.counters["mean_overlap"] = test::mean_overlap(world);
  state.counters["worst_overlap"] = worst_overlap(world);
  state.counters["rms_speed"] = test::rms_speed(world);
}

/// The rough pile of 10,000, once it is at rest.
void resting_pile(benchmark::State& state, bool sleep) {
  World world =
      test::pile(122, 82, {.restitution = 0, .friction = 0.5F, .threads = 1, .sleep = sleep});
  for (int step = 0; step < 900; ++step) world.step(test::pile_dt);
  world.scale_velocities(0);  // A grain that rolls on the floor would wake it now and then.
  time_steps(state, world, test::pile_dt, 300);
  state.counters["sleeping"] = static_cast<double>(world.statistics().sleeping);
}

/// 100,000 elastic disks that fall from high above a pile that is awake, by the disks in the pile.
void flight_above(benchmark::State& state) {
  constexpr int columns = 125;
  constexpr float width = columns * test::pile_pitch;
  constexpr float height = 8000;
  constexpr float drop = 2000;
  World world({.size = {width, drop + height},
               .gravity = test::pile_gravity,
               .restitution = 0,
               .material_pairs = {{{1, 1}, 1.0F}, {{1, 2}, 1.0F}},
               .wall_material = 2,
               .threads = 1,
               .sleep = false});
  world.add(test::loose_rows(columns, static_cast<int>(state.range(0)) / columns));
  for (int step = 0; step < 1200; ++step) world.step(gas_dt);
  scatter(world, {.count = 100'000,
                  .radius = {2, 5},
                  .speed = {100, 200},
                  .density = {1, 20},
                  .region = Rect{0, drop, width, height},
                  .material = 1});
  time_steps(state, world, gas_dt);
  state.counters["contacts"] = static_cast<double>(world.statistics().contacts);
}

/// What must not be a cliff. Hold the giant against step/discrete/100000/1, and the others against
/// the open plane.
void step_with(benchmark::State& state, void (*change)(World&)) {
  World world = gas(100'000, {.solver = Solver::discrete, .threads = 1});
  change(world);
  time_steps(state, world, gas_dt);
}

/// Slowed down, so that the gas stays as dense as it is.
void open_up(World& world) {
  WorldOptions options = world.options();
  options.boundary = Boundary::open;
  world.set_options(options);
  for (float& vx : world.particles().vx) vx /= 100;
  for (float& vy : world.particles().vy) vy /= 100;
}

void giant(World& world) {
  for (std::uint32_t index = 0; index < 100'000; ++index) {
    const Vec2 offset = world.get(world.id(index)).position - Vec2{2000, 1300};
    if (std::hypot(offset.x, offset.y) < 410) world.remove(world.id(index));
  }
  world.add({.position = {2000, 1300}, .radius = 400});
}

void outlier(World& world) {
  open_up(world);
  world.add({.position = {5e6F, -5e6F}, .radius = 5});
}

void far_clusters(World& world) {
  open_up(world);
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    Particle disk = world.get(world.id(index));
    disk.position.y += 1e5F * std::floor(disk.position.x / 1000);
    world.set(world.id(index), disk);
  }
}

const auto counts_and_threads =
    std::vector{benchmark::CreateRange(1'000, 1'000'000, 10), thread_counts()};

BENCHMARK_CAPTURE(step, discrete, Solver::discrete)->ArgsProduct(counts_and_threads)->UseRealTime();
BENCHMARK_CAPTURE(step, continuous, Solver::continuous)
    ->ArgsProduct(counts_and_threads)
    ->UseRealTime();
BENCHMARK_CAPTURE(step_on_own_threads, discrete, Solver::discrete)
    ->ArgsProduct({{100'000}, thread_counts()})
    ->UseRealTime();
BENCHMARK_CAPTURE(step_on_own_threads, continuous, Solver::continuous)
    ->ArgsProduct({{100'000}, thread_counts()})
    ->UseRealTime();
const auto pile_counts_and_threads =
    std::vector{benchmark::CreateRange(1'000, 100'000, 10), thread_counts()};
BENCHMARK_CAPTURE(pile, smooth, 0.0F)
    ->ArgsProduct(pile_counts_and_threads)
    ->Iterations(600)
    ->UseRealTime();
BENCHMARK_CAPTURE(pile, rough, 0.5F)
    ->ArgsProduct(pile_counts_and_threads)
    ->Iterations(600)
    ->UseRealTime();
BENCHMARK_CAPTURE(resting_pile, asleep, true)->Iterations(200);
BENCHMARK_CAPTURE(resting_pile, awake, false)->Iterations(200);
BENCHMARK(copy_columns)->Arg(100'000)->Arg(1'000'000);
BENCHMARK(flight_above)->Arg(0)->Arg(1'000)->Iterations(100);
BENCHMARK(step_by_simd)->DenseRange(0, static_cast<int>(simd_levels().size()) - 1);
BENCHMARK_CAPTURE(step_with, giant, giant);
BENCHMARK_CAPTURE(step_with, open_plane, open_up);
BENCHMARK_CAPTURE(step_with, outlier, outlier);
BENCHMARK_CAPTURE(step_with, far_clusters, far_clusters);

}  // namespace
}  // namespace carom::bench
