#include "measure/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <vector>

#include <carom/measure.hpp>

#include "disks/fields.hpp"
#include "disks/kinds.hpp"
#include "grid/pair_writer.hpp"
#include "grid/sorted_circles.hpp"
#include "measure/sum.hpp"
#include "motion/physics.hpp"

namespace carom {

void detail::for_all_neighbours(const World& world, std::span<const float> radius,
                                FunctionRef<void(std::span<const Neighbours>)> visit) {
  const Executor executor = executor_of(world);
  const ConstParticleSpans all = world.particles();
  const Vec2 period = period_of(world.options());
  SortedCircles sorted;
  if (sorted.sort(executor, {all.x.data(), all.y.data(), radius.data()},
                  static_cast<std::uint32_t>(all.size()), period)) {
    fail("a disk has left float32's range");
  }

  const Circles circles = sorted.circles();
  PairBudget no_limit(std::numeric_limits<std::uint64_t>::max(), all.size());
  std::mutex visiting;
  executor.for_each_piece(all.size(), [&](Range rows) {
    Buffer<Pair> pairs;
    std::vector<Neighbours> found;
    for_rows_as_queries(circles, rows, [&](const LookUps& queries) {
      pairs.clear();
      PairWriter writer(executor.simd(), circles, pairs, no_limit);
      for (const Group& group : sorted.grid().groups())
        writer.look_up_all(sorted.grid(), group, period, queries);
      writer.finish();

      found.clear();
      for (const auto [a, b] : pairs) {
        if (a >= b) continue;
        const Vec2 offset =
            nearest_image(Vec2{circles.x[b] - circles.x[a], circles.y[b] - circles.y[a]}, period);
        const double x = offset.x;
        const double y = offset.y;
        found.push_back({sorted.origins()[a], sorted.origins()[b], std::sqrt(x * x + y * y)});
      }
      const std::scoped_lock lock(visiting);
      visit(found);
    });
  });
}

double worst_overlap(const World& world) {
  const std::span<const float> radius = world.particles().radius;
  const auto kind_in = [&](std::uint32_t row) {
    return detail::kind_of(world.get(world.id(world.particles().index[row])));
  };
  double worst = 0;
  detail::for_all_neighbours(world, radius, [&](std::span<const detail::Neighbours> pairs) {
    for (const auto [a, b, distance] : pairs) {
      const double depth = double{radius[a]} + double{radius[b]} - distance;
      const double overlap = depth / double{std::min(radius[a], radius[b])};
      if (overlap > worst && detail::pushing(kind_in(a), kind_in(b))) worst = overlap;
    }
  });
  return worst;
}

}  // namespace carom
