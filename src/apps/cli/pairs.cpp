#include <algorithm>

#include <fmt/format.h>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/threads.hpp"
#include "apps/common/warnings.hpp"

namespace carom::cli {

void pairs(const PairsFlags& flags) {
  const Table table = read_table(flags.table);
  common::warn_of_each(table.warnings);
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;
  for (const Particle& particle : table.particles) {
    x.push_back(particle.position.x);
    y.push_back(particle.position.y);
    radius.push_back(particle.radius);
  }

  const WorldOptions method = flags.method.applied_to({});
  PairFinder finder(
      {.broadphase = method.broadphase, .simd = method.simd, .max_pairs = method.max_pairs});
  std::span<const Pair> found;
  with_threads(flags.threads, [&] { found = finder.find(x, y, radius); });
  if (flags.count) {
    fmt::print("{}\n", found.size());
    return;
  }

  std::vector<Pair> sorted(found.begin(), found.end());
  std::sort(sorted.begin(), sorted.end());
  fmt::print("a,b\n");
  for (const auto [a, b] : sorted) fmt::print("{},{}\n", a, b);
}

}  // namespace carom::cli
