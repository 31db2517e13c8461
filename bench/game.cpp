// What a game adds to a step. Each runs on one thread. Those with a `ratio` take turns with a world
// that lacks the addition, and show their best time over its.

#include <random>

#include "common.hpp"
#include "support/crowd.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

constexpr std::uint32_t gas_disks = 100'000;

double nothing() { return 0; }

/// `before` runs before each step, and returns the seconds that count toward it.
template <class Before>
void compare(benchmark::State& state, World& plain, World& world, const Before& before) {
  constexpr int steps_in_turn = 10;
  const auto take_turn = [](World& one, const auto& first) {
    double seconds = 0;
    for (int step = 0; step < steps_in_turn; ++step) {
      seconds += first();
      seconds += seconds_of([&] { one.step(gas_dt); });
    }
    return seconds;
  };
  take_turn(plain, nothing);
  take_turn(world, before);
  double plain_seconds = HUGE_VAL;
  double own_seconds = HUGE_VAL;
  for ([[maybe_unused]] const auto iteration : state) {
    plain_seconds = std::min(plain_seconds, take_turn(plain, nothing));
    const double seconds = take_turn(world, before);
    own_seconds = std::min(own_seconds, seconds);
    state.SetIterationTime(seconds / steps_in_turn);
  }
  report_per_disk(state, world.size());
  state.counters["ratio"] = own_seconds / plain_seconds;
}

World plain_gas(const benchmark::State& state) {
  return gas(gas_disks, {.solver = static_cast<Solver>(state.range(0)), .threads = 1});
}

void gas_with(benchmark::State& state, void (*change)(World&)) {
  World plain = plain_gas(state);
  World world = plain_gas(state);
  change(world);
  compare(state, plain, world, nothing);
}

/// Turns disks into obstacles.
void pin(World& world, std::uint32_t pegs, bool are_sensors = false) {
  for (std::uint32_t index = 0; index < pegs; ++index) {
    const Particle disk = world.get(world.id(index));
    world.obstacles().add({.shape = Circle{disk.position, disk.radius}, .sensor = are_sensors});
    world.remove(world.id(index));
  }
}

void one_peg(World& world) { pin(world, 1); }
void pegs(World& world) { pin(world, 10'000); }
void sensor_pegs(World& world) { pin(world, 1'000, true); }

void own_forces(World& world) {
  const ParticleSpans all = world.particles();
  for (std::size_t row = 0; row < all.size(); ++row) all.fx[row] = all.mass[row] * all.vx[row] / 10;
}

void sensor_disks(World& world) {
  for (std::uint32_t index = 0; index < 1'000; ++index) {
    Particle disk = world.get(world.id(index));
    disk.sensor = true;
    world.set(world.id(index), disk);
  }
}

void two_teams(World& world) {
  for (std::uint32_t index = 0; index < gas_disks; ++index) {
    Particle disk = world.get(world.id(index));
    disk.layer = 1U << (index % 2);
    disk.collides_with = index % 2 == 0 ? all_layers : 1;
    world.set(world.id(index), disk);
  }
}

void all_hits(World& world) {
  WorldOptions options = world.options();
  options.report_hits = all_layers;
  world.set_options(options);
}

/// Before each step, 5,000 random disks are removed, and added again where they were.
void churn(benchmark::State& state) {
  World plain = plain_gas(state);
  World world = plain_gas(state);
  std::vector<ParticleId> ids(5'000);
  std::vector<Particle> disks(ids.size());
  std::minstd_rand random(gas_disks);  // NOLINT(bugprone-random-generator-seed)
  compare(state, plain, world, [&] {
    const ConstParticleSpans all = std::as_const(world).particles();
    const std::size_t stretch = all.size() / ids.size();
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const std::size_t row = at * stretch + random() % stretch;
      ids[at] = world.id(all.index[row]);
      disks[at] = {
          {all.x[row], all.y[row]}, {all.vx[row], all.vy[row]}, all.radius[row], all.mass[row]};
    }
    return seconds_of([&] {
      world.remove(ids);
      world.add(disks);
    });
  });
}

/// 100,000 bullets that ignore each other and a gas, on one spot, against the same spread out.
void bullets_on_one_spot(benchmark::State& state) {
  const auto bullets = [&](float spread) {
    World world = gas(10'000, {.solver = static_cast<Solver>(state.range(0)), .threads = 1});
    const Vec2 middle = world.options().size / 2;
    const World places = gas(gas_disks, {});
    for (std::uint32_t index = 0; index < gas_disks; ++index) {
      const Vec2 offset = places.get(places.id(index)).position - places.options().size / 2;
      world.add({.position = middle + offset * spread,
                 .velocity = {0, 600},
                 .radius = 1,
                 .layer = 2,
                 .collides_with = 4});
    }
    return world;
  };
  World plain = bullets(0.3F);
  World world = bullets(0);
  compare(state, plain, world, nothing);
}

/// So many queries of a circle that holds about 30 disks, before each step.
void queries(benchmark::State& state, int queries_a_step) {
  World plain = plain_gas(state);
  World world = plain_gas(state);
  const auto ask = [&] {
    for (int query = 0; query < queries_a_step; ++query) {
      const Vec2 centre{static_cast<float>(query * 997 % 3900),
                        static_cast<float>(query * 761 % 2600)};
      benchmark::DoNotOptimize(world.query(Circle{centre, 30}));
    }
  };
  compare(state, plain, world, [&] { return seconds_of(ask); });
}

/// 50,000 disks that are pointed at a player before each of 600 steps, at 3 diameters a second.
void steered_crowd(benchmark::State& state) {
  constexpr float radius = 4;
  constexpr float side = 2500;
  World world({.size = {side, side},
               .restitution = 0,
               .solver = static_cast<Solver>(state.range(0)),
               .threads = 1});
  const Circle player{{side / 2, side / 2}, 4 * radius};
  world.obstacles().add({player});
  scatter(world, {.count = 50'000, .radius = radius});
  for ([[maybe_unused]] const auto iteration : state) {
    test::steer(world, player.centre, 6 * radius);
    state.SetIterationTime(seconds_of([&] { world.step(test::pile_dt); }));
  }
  report_per_disk(state, world.size());
  state.counters["mean_overlap"] = test::mean_overlap(world);
  state.counters["deepest_in_player"] = test::deepest_in(world, player);
}

void by_solver(benchmark::internal::Benchmark* one) {
  one->ArgName("continuous")->DenseRange(0, 1)->UseManualTime()->Unit(benchmark::kMillisecond);
}
void in_turns(benchmark::internal::Benchmark* one) { one->Apply(by_solver)->Iterations(10); }

BENCHMARK_CAPTURE(gas_with, one_peg, one_peg)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, pegs, pegs)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, all_hits, all_hits)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, two_teams, two_teams)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, sensor_pegs, sensor_pegs)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, sensor_disks, sensor_disks)->Apply(in_turns);
BENCHMARK_CAPTURE(gas_with, own_forces, own_forces)->Apply(in_turns);
BENCHMARK(churn)->Apply(in_turns);
BENCHMARK(bullets_on_one_spot)->Apply(in_turns);
BENCHMARK_CAPTURE(queries, ten, 10)->Apply(in_turns);
BENCHMARK_CAPTURE(queries, thousand, 1'000)->Apply(in_turns);
BENCHMARK(steered_crowd)->Apply(by_solver)->Iterations(600);

}  // namespace
}  // namespace carom::bench
