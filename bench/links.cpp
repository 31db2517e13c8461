// What links cost.

#include <algorithm>

#include "common.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

/// A pile of 100,000 that has settled and is kept awake, in chains of that many disks.
World pile_of_chains(std::uint32_t length) {
  constexpr int columns = 500;
  WorldOptions options{.restitution = 0, .friction = 0.5F, .sleep = false};
  World world = test::pile(columns, 200, options);
  std::vector<Link> links;
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    if (index % columns % length != 0) links.push_back({world.id(index - 1), world.id(index)});
  }
  world.link(links);
  for (int step = 0; step < 300; ++step) world.step(test::pile_dt);
  options = world.options();
  options.threads = 1;
  world.set_options(options);
  return world;
}

/// Chains of ten take turns with loose grains, and the best turn of each counts.
void chains(benchmark::State& state) {
  World loose = pile_of_chains(1);
  World linked = pile_of_chains(10);
  double of_loose = HUGE_VAL;
  double of_linked = HUGE_VAL;
  for ([[maybe_unused]] const auto iteration : state) {
    of_loose = std::min(of_loose, seconds_of([&] { loose.step(test::pile_dt); }));
    of_linked = std::min(of_linked, seconds_of([&] { linked.step(test::pile_dt); }));
  }
  state.counters["linked_ns"] = of_linked * 1e9 / static_cast<double>(linked.size());
  state.counters["over_loose"] = of_linked / of_loose;
}

BENCHMARK(chains)->Iterations(30);

}  // namespace
}  // namespace carom::bench
