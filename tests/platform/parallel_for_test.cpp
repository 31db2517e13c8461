#include <atomic>
#include <cfenv>
#include <thread>
#include <utility>

#include "platform/executor.hpp"
#include "support/obstacles.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"
#include "thread_pool.hpp"

namespace carom::test {
namespace {

/// Runs the jobs on the calling thread, last first, and holds carom to what it promises a pool.
struct Watcher {
  int threads = 5;
  bool drops_jobs = false;
  int loops = 0;
  bool is_busy = false;
  bool is_misused = false;

  ParallelFor parallel_for() {
    const auto run_all = [](void* context, int count, ParallelFor::Job job, void* data) {
      Watcher& self = *static_cast<Watcher*>(context);
      ++self.loops;
      self.is_misused |= std::exchange(self.is_busy, true) || count < 2 || count > self.threads;
      while (!self.drops_jobs && count > 0) job(data, --count);
      self.is_busy = false;
    };
    return {run_all, this, threads};
  }
};

/// After a few steps of a gas, a pile and a game.
std::vector<std::vector<std::byte>> snapshots_with(const WorldOptions& options) {
  std::vector<std::vector<std::byte>> all;
  std::array worlds{gas(20'000, options), pile(250, 10, options), arcade(options, 4'500)};
  for (World& world : worlds) {
    run(world, 12, gas_dt);
    all.push_back(world.snapshot());
  }
  return all;
}

}  // namespace

TEST_CASE("A caller's own threads give the same bits, however they run the jobs", "[platform]") {
  WorldOptions options{.restitution = 0.3F, .solver = GENERATE(from_range(solvers)), .threads = 1};
  const auto expected = snapshots_with(options);
  options.threads = 0;
  ThreadPool pool(3);
  options.parallel_for = pool.parallel_for();
  CHECK((snapshots_with(options) == expected));
  for (Watcher watcher : {Watcher{.threads = 70}, Watcher{.drops_jobs = true}}) {
    options.parallel_for = watcher.parallel_for();
    CHECK((snapshots_with(options) == expected));
    CHECK(watcher.loops > 0);
    CHECK_FALSE(watcher.is_misused);
  }
}

TEST_CASE("All of a world's work goes to its own threads, also after a restore", "[platform]") {
  Watcher watcher;
  World world({.size = {2000, 2000}, .threads = 3, .parallel_for = watcher.parallel_for()});
  const auto is_shared_out = [&](const auto& call) {
    watcher.loops = 0;
    call();
    return watcher.loops > 0;
  };
  CHECK(is_shared_out([&] { scatter(world, {.count = 20'000, .radius = 6, .speed = 100}); }));
  world.restore(world.snapshot());
  CHECK(is_shared_out([&] { world.step(gas_dt); }));
  CHECK(world.statistics().threads == 3);
  CHECK(is_shared_out([&] { static_cast<void>(kinetic_energy(world)); }));
  CHECK(is_shared_out([&] { static_cast<void>(worst_overlap(world)); }));
  CHECK(is_shared_out([&] { static_cast<void>(radial_distribution(world, 20, 10)); }));

  for (const Particle& one : disks(world)) world.obstacles().add({Circle{one.position, 7}});
  CHECK(is_shared_out([&] { static_cast<void>(world.obstacles().pairs(1, 1)); }));
  const ConstParticleSpans all = std::as_const(world).particles();
  PairFinder finder({.parallel_for = watcher.parallel_for()});
  CHECK(is_shared_out([&] { static_cast<void>(finder.find(all.x, all.y, all.radius)); }));
  CHECK_FALSE(watcher.is_misused);

  WorldOptions options = world.options();
  options.parallel_for = {};
  world.set_options(options);
  CHECK_FALSE(is_shared_out([&] { static_cast<void>(world.obstacles().pairs(1, 1)); }));
}

TEST_CASE("A query calls no pool while it holds the lock that other queries wait for",
          "[platform]") {
  Watcher watcher;
  World world = gas(20'000, {.parallel_for = watcher.parallel_for()});
  for (const Particle& one : disks(world)) world.obstacles().add({Circle{one.position, 1}});
  watcher.loops = 0;
  // Enough of them that an index is built.
  for (std::uint32_t index = 0; index < 500; ++index) {
    const Vec2 centre = disk(world, index).position;
    REQUIRE(world.nearest(centre) == world.id(index));
    REQUIRE(world.obstacles().query(centre).size() == 1);
  }
  CHECK(watcher.loops == 0);
}

TEST_CASE("Several threads may read one world that has a pool", "[platform]") {
  ThreadPool pool(3);
  const World world = gas(20'000, {.parallel_for = pool.parallel_for()});
  const double expected = kinetic_energy(world);
  std::atomic<int> right = 0;
  const auto read = [&] {
    for (int turn = 0; turn < 100; ++turn) right += kinetic_energy(world) == expected ? 1 : 0;
  };
  std::thread other(read);
  read();
  other.join();
  CHECK(right == 200);
}

TEST_CASE("A loop within a job does not call the pool again", "[platform]") {
  Watcher watcher;
  const detail::Executor executor({.parallel_for = watcher.parallel_for()});
  int tasks = 0;
  executor.for_each(4, [&](std::size_t) { executor.for_each(3, [&](std::size_t) { ++tasks; }); });
  CHECK(tasks == 12);
  CHECK(watcher.loops == 1);
}

TEST_CASE("What a task throws reaches the caller, and not the pool", "[platform]") {
  ThreadPool pool(3);
  const detail::Executor executor({.parallel_for = pool.parallel_for()});
  CHECK(refusal([&] { executor.for_each(100, [](std::size_t) { throw Error("each"); }); }) ==
        "each");
  std::atomic<int> tasks = 0;
  executor.for_each(100, [&](std::size_t) { ++tasks; });
  CHECK(tasks == 100);
}

TEST_CASE("A job rounds as the caller does, and leaves its thread as it was", "[platform]") {
  const auto run_upward = [](void* kept, int count, ParallelFor::Job job, void* data) {
    std::fesetround(FE_UPWARD);
    while (count > 0) job(data, --count);
    *static_cast<bool*>(kept) &= std::fegetround() == FE_UPWARD;
    std::fesetround(FE_TONEAREST);
  };
  bool is_kept = true;
  World world = gas(10'000, {.parallel_for = {run_upward, &is_kept, 2}});
  World alone = gas(10'000, {.threads = 1});
  run(world, 3, gas_dt);
  run(alone, 3, gas_dt);
  CHECK(world.state_hash() == alone.state_hash());
  CHECK(is_kept);
}

TEST_CASE("A step whose pool throws, at any loop, changes nothing", "[platform]") {
  const auto run_or_throw = [](void* left, int count, ParallelFor::Job job, void* data) {
    job(data, --count);
    if ((*static_cast<int*>(left))-- == 0) throw Error("the queue is full");
    while (count > 0) job(data, --count);
  };
  const Solver solver = GENERATE(from_range(solvers));
  World alone = gas(9'000, {.solver = solver, .threads = 1});
  const std::vector<std::byte> before = alone.snapshot();
  alone.step(gas_dt);
  int left = -1;
  World world({.parallel_for = {run_or_throw, &left, 2}});
  int failures = 0;
  for (;; ++failures) {
    world.restore(before);
    left = failures;
    if (refusal([&] { world.step(gas_dt); }) != "the queue is full") break;
    REQUIRE((world.snapshot() == before));
    world.step(gas_dt);
    REQUIRE(world.state_hash() == alone.state_hash());
  }
  CHECK(failures > 2);
}

TEST_CASE("A parallel-for that is half filled in is refused", "[platform]") {
  Watcher watcher{.threads = 0};
  CHECK_THAT(refusal([&] { World({.parallel_for = watcher.parallel_for()}); }),
             mentions("parallel_for.threads is 0"));
  CHECK_THAT(refusal([] { Space({.parallel_for = {.threads = 4}}); }), mentions("run is null"));
}

}  // namespace carom::test
