#include <algorithm>

#include <fmt/format.h>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/threads.hpp"
#include "apps/common/warnings.hpp"
#include "io/table_reader.hpp"

namespace carom::cli {

void pairs(const PairsFlags& flags) {
  detail::MaterialLabels materials({});
  // Masses and types play no part here, so another program's file need not have usable ones.
  const Table table =
      detail::read_table(flags.table, {}, materials, {.disk = {.mass = 1}, .has_material = true})
          .table;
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
  const Vec2 period =
      flags.period.empty() ? Vec2{} : Vec2{flags.period.front(), flags.period.back()};
  PairFinder finder({.period = period,
                     .broadphase = method.broadphase,
                     .simd = method.simd,
                     .max_pairs = method.max_pairs});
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
