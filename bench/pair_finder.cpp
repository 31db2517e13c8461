#include "common.hpp"

namespace carom::bench {
namespace {

/// By circles and threads. The gas in random order, its radii grown until most disks touch another.
void find_pairs(benchmark::State& state, Broadphase broadphase) {
  const World world = gas(state.range(0), {});
  const ConstParticleSpans all = world.particles();
  std::vector<float> radius(all.radius.begin(), all.radius.end());
  for (float& one : radius) one *= 1.3F;

  PairFinder finder({.broadphase = broadphase, .threads = static_cast<int>(state.range(1))});
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(finder.find(all.x, all.y, radius).size());
  }
  report_per_disk(state, world.size());
}

BENCHMARK_CAPTURE(find_pairs, grid, Broadphase::grid)
    ->ArgsProduct({benchmark::CreateRange(1'000, 1'000'000, 10), thread_counts()})
    ->UseRealTime();
BENCHMARK_CAPTURE(find_pairs, brute, Broadphase::brute)->ArgsProduct({{1'000, 10'000}, {1}});

}  // namespace
}  // namespace carom::bench
