// Steps 100,000 disks on the program's own threads, which needs no oneTBB.

#include <chrono>
#include <cinttypes>
#include <cstdio>

#include <carom/carom.hpp>

#include "thread_pool.hpp"

namespace {

void simulate(const char* where, carom::ParallelFor parallel_for) {
  carom::World world({.size = {4500, 3000}, .parallel_for = parallel_for});
  carom::scatter(world, {.count = 100'000, .radius = {2, 5}, .speed = {100, 200}});

  constexpr int steps = 20;
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) world.step(1.0F / 120);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("%s: %d threads, %.1f ms a step, hash %016" PRIx64 "\n", where,
              world.statistics().threads, time.count() / steps, world.state_hash());
}

}  // namespace

int main() {
  ThreadPool pool(2);
  simulate("our pool", pool.parallel_for());
  simulate("by default", {});
}
