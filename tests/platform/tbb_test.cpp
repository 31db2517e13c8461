// What the program around oneTBB may do.

#include <atomic>
#include <cfenv>
#include <utility>

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#if !defined(_WIN32)
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "platform/executor.hpp"
#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {

#if !defined(_WIN32)
TEST_CASE("A child that is forked after a step goes on alone, to the same bits", "[platform]") {
  World world = gas(20'000, {});
  World ahead = gas(20'000, {});
  run(ahead, 2, gas_dt);
  with_threads(3, [&] {
    world.step(gas_dt);
    const pid_t child = fork();
    world.step(gas_dt);
    const bool is_right = world.state_hash() == ahead.state_hash();
    if (child == 0) _exit(is_right && world.statistics().threads == 1 ? 0 : 1);
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child);
    CHECK(status == 0);
    CHECK((is_right && world.statistics().threads == 3));
  });
}
#endif

TEST_CASE("Every thread rounds as the caller does, whatever it did before", "[platform]") {
  const auto hash = [](int threads, int rounding) {
    World world = gas(50'000, {.threads = threads});
    std::fesetround(rounding);
    run(world, 5, gas_dt);
    std::fesetround(FE_TONEAREST);
    return world.state_hash();
  };
  with_threads(3, [&] {
    const std::uint64_t nearest = hash(0, FE_TONEAREST);
    const std::uint64_t downward = hash(0, FE_DOWNWARD);
    CHECK(downward != nearest);
    CHECK(downward == hash(1, FE_DOWNWARD));
    CHECK(hash(0, FE_TONEAREST) == nearest);
  });
}

TEST_CASE("Calls do all their work in a task group that was cancelled", "[platform]") {
  World world = gas(10'000, {});
  World alone = gas(10'000, {.threads = 1});
  alone.step(gas_dt);
  const ConstParticleSpans all = std::as_const(alone).particles();
  const std::vector<float> radius(all.size(), 5);
  std::size_t pairs = 0;
  with_threads(2, [&] {
    tbb::task_group group;
    group.run_and_wait([&] {
      group.cancel();
      world.step(gas_dt);
      pairs = PairFinder().find(all.x, all.y, radius).size();
    });
  });
  CHECK(world.state_hash() == alone.state_hash());
  CHECK(pairs == PairFinder({.threads = 1}).find(all.x, all.y, radius).size());
}

TEST_CASE("Work stays in the caller's arena", "[platform]") {
  const int threads = GENERATE(1, 5);
  std::atomic<int> inside = 0;
  World world = gas(10'000, {.threads = 8});
  with_threads(threads, [&] {
    detail::Executor({.threads = 8}).for_each(1000, [&](std::size_t) {
      if (tbb::this_task_arena::max_concurrency() == threads) ++inside;
    });
    world.step(gas_dt);
  });
  CHECK(inside == 1000);
  CHECK(world.statistics().threads == threads);
}

}  // namespace carom::test
