// What links and the disks' own forces cost.

#include "common.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

/// A pile of 100,000 that is kept awake, in chains of that many disks.
void pile_of_chains(benchmark::State& state) {
  constexpr int columns = 500;
  World world =
      test::pile(columns, 200, {.restitution = 0, .friction = 0.5F, .threads = 1, .sleep = false});
  std::vector<Link> links;
  const auto length = static_cast<std::uint32_t>(state.range(0));
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    if (index % columns % length != 0) links.push_back({world.id(index - 1), world.id(index)});
  }
  world.link(links);
  for (int step = 0; step < 240; ++step) world.step(test::pile_dt);
  for ([[maybe_unused]] const auto iteration : state) world.step(test::pile_dt);
  report_per_disk(state, world.size());
  state.counters["substeps"] = static_cast<double>(world.statistics().substeps);
}

BENCHMARK(pile_of_chains)->Arg(1)->Arg(10)->Iterations(40);

}  // namespace
}  // namespace carom::bench
