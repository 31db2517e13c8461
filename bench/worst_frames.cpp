// The slowest step after a sudden event, over a usual step of the same scene while it is awake and
// calm. Each runs on one thread, by `max_substeps`, where 0 is the default.

#include <algorithm>

#include "common.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

using Action = void (*)(World&);

void nothing(World& /*world*/) {}

/// A step has the same bits each time that it is taken, so the best of a few has no noise. Two
/// steps warm each copy up.
std::vector<double> step_seconds(const World& start, int steps, Action event, Action each_step,
                                 Statistics& totals) {
  std::vector<double> best(static_cast<std::size_t>(steps), HUGE_VAL);
  for (int round = 0; round < 3; ++round) {
    World world(start.options());
    world.restore(start.snapshot());
    totals = {};
    for (int step = -2; step < steps; ++step) {
      each_step(world);
      if (step == 0) event(world);
      const double seconds = seconds_of([&] { world.step(test::pile_dt); });
      if (step < 0) continue;
      double& own = best[static_cast<std::size_t>(step)];
      own = std::min(own, seconds);
      totals += world.statistics();
    }
  }
  return best;
}

double calm_seconds(const World& world, Action each_step) {
  Statistics totals;
  std::vector<double> seconds = step_seconds(world, 21, nothing, each_step, totals);
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

void compare(benchmark::State& state, World& world, Action event, Action each_step) {
  const double calm_before = calm_seconds(world, each_step);
  const WorldOptions unbounded = world.options();
  WorldOptions options = unbounded;
  if (state.range(0) > 0) options.max_substeps = static_cast<std::uint32_t>(state.range(0));
  world.set_options(options);
  Statistics totals;
  double worst = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    worst = std::ranges::max(step_seconds(world, 90, event, each_step, totals));
    state.SetIterationTime(worst);
  }
  // A busy machine would flatter the ratio, if it slowed only the calm steps.
  world.set_options(unbounded);
  state.counters["over_calm"] = worst / std::min(calm_before, calm_seconds(world, each_step));
  state.counters["limited_steps"] = static_cast<double>(totals.limited_steps);
}

/// Those within the radius fly away from the centre, the nearest at that speed.
void throw_from(World& world, Vec2 centre, float radius, float speed) {
  for (const ParticleId id : world.query(Circle{centre, radius})) {
    const Particle disk = world.get(id);
    const Vec2 away = disk.position - centre;
    const float own = speed * std::max(0.0F, 1 - length(away) / radius);
    world.apply_impulse(id, away * (disk.mass * own / std::max(length(away), disk.radius)));
  }
}

World settled_pile(int columns, int rows) {
  World world = test::pile(columns, rows,
                           {.restitution = 0.2F, .friction = 0.5F, .threads = 1, .sleep = false});
  for (int step = 0; step < 300; ++step) world.step(test::pile_dt);
  return world;
}

void blast(World& world) { throw_from(world, {630, 500}, 150, 1500); }

void bullet(World& world) {
  world.add({.position = {630, 830}, .velocity = {300, -3000}, .radius = 3, .mass = 300});
}

void in_pile(benchmark::State& state, Action event) {
  World world = settled_pile(122, 82);
  compare(state, world, event, nothing);
}

constexpr Circle player{{560, 560}, 16};

/// 10,000 disks that a force draws to a player, against drag.
void in_horde(benchmark::State& state) {
  const Action steer = [](World& world) {
    const ParticleSpans all = world.particles();
    for (std::size_t row = 0; row < all.size(); ++row) {
      const Vec2 way = player.centre - Vec2{all.x[row], all.y[row]};
      all.fx[row] = all.mass[row] * 200 * way.x / length(way);
      all.fy[row] = all.mass[row] * 200 * way.y / length(way);
    }
  };
  World world(
      {.size = player.centre * 2, .restitution = 0, .drag = 4, .threads = 1, .sleep = false});
  world.obstacles().add({player});
  scatter(world, {.count = 10'000, .radius = 4});
  for (int step = 0; step < 420; ++step) {
    steer(world);
    world.step(test::pile_dt);
  }
  compare(state, world, [](World& own) { throw_from(own, player.centre, 150, 600); }, steer);
}

/// Ten grains a second fall on one spot of a pile of 100,000, over a step of that pile awake.
void trickle(benchmark::State& state) {
  World world = settled_pile(1220, 82);
  const double awake = calm_seconds(world, nothing);
  WorldOptions options = world.options();
  options.sleep = true;
  world.set_options(options);
  for (int step = 0; step < 120; ++step) {
    world.scale_velocities(0);  // A grain that rolls on the floor would keep it awake.
    world.step(test::pile_dt);
  }
  double seconds = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    if (world.steps() % 6 == 0)
      world.add({.position = {6000, 830}, .velocity = {10, -200}, .radius = 4.5F});
    const double own = seconds_of([&] { world.step(test::pile_dt); });
    state.SetIterationTime(own);
    seconds += own;
  }
  state.counters["over_awake"] = seconds / static_cast<double>(state.iterations()) / awake;
}

void by_bound(benchmark::internal::Benchmark* one) {
  one->ArgName("max_substeps")
      ->Arg(0)
      ->Arg(16)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(in_pile, blast, blast)->Name("worst_frame/blast")->Apply(by_bound);
BENCHMARK_CAPTURE(in_pile, bullet, bullet)->Name("worst_frame/bullet")->Apply(by_bound);
BENCHMARK(in_horde)->Name("worst_frame/knock_back")->Apply(by_bound);
BENCHMARK(trickle)->Iterations(240)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace carom::bench
