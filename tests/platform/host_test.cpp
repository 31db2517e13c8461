// What the program around the library may do.

#include <cfenv>

#include <sys/wait.h>
#include <unistd.h>

#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {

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

}  // namespace carom::test
