#include "dynamics/discrete_solver.hpp"

#include <algorithm>

#include "dynamics/flight.hpp"
#include "dynamics/flight_kernels.hpp"
#include "grid/period.hpp"
#include "platform/dispatch.hpp"
#include "platform/stopwatch.hpp"

namespace carom::detail {
namespace {

void bin_destinations(const Step& step, const Columns& disks, Grid& grid) {
  const auto& kernel = kernels<FlightKernels>(step.executor.simd());
  const auto destinations = [&](Range rows, CircleBlock& block) {
    const std::uint32_t first = rows.begin;
    const float* const radius = &disks.radius[first];
    kernel.predict(step.physics.x, step.dt, &disks.x[first], &disks.vx[first], radius, rows.size(),
                   block.x);
    kernel.predict(step.physics.y, step.dt, &disks.y[first], &disks.vy[first], radius, rows.size(),
                   block.y);
    std::copy_n(radius, rows.size(), block.radius);
    wrap(block, rows.size(), step.physics.period());
  };
  bin_disks(step.executor, disks, destinations, 0, grid);
}

void sort_and_fly(const Step& step, const Columns& before, Columns& after, Grid& grid,
                  Statistics& statistics) {
  Flight flight(step, step.dt);
  after.shape_like(before);
  grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    flight.fly(rows, after);
  });
  flight.report(statistics);
}

}  // namespace

Statistics DiscreteSolver::advance(const Step& step, const Columns& before, Columns& after,
                                   Workspace& workspace) {
  auto& [grid, strips] = workspace;
  Statistics statistics;
  Stopwatch watch;

  bin_destinations(step, before, grid);
  statistics.seconds.bin = watch.lap();

  sort_and_fly(step, before, after, grid, statistics);
  statistics.seconds.sort = watch.lap();

  const Circles circles{after.x.data(), after.y.data(), after.radius.data()};
  find_pairs(step.executor, grid, circles, step.search, strips);
  statistics.seconds.search = watch.lap();

  resolve(step, strips, after, statistics);
  statistics.seconds.resolve = watch.lap();
  return statistics;
}

void DiscreteSolver::resolve(const Step& step, const Strips& strips, Columns& disks,
                             Statistics& statistics) {
  const auto& kernel = kernels<OverlapKernels>(step.executor.simd());
  sums_.assign(strips.size(), {});
  waves_.plan(step.executor, strips);
  waves_.run(step.executor, strips, [&](std::size_t strip, Range upcoming) {
    const Buffer<Pair>& pairs = strips[strip].pairs;
    sums_[strip] =
        kernel.resolve(pairs.data(), pairs.size(), step.physics, disks.pointers(), upcoming);
  });

  if (disks.has.wraps) {
    step.executor.for_each_piece(disks.size(),
                                 [&](Range rows) { disks.wrap(rows, step.physics.period()); });
  }

  statistics.pairs = strips.pair_count();
  for (const ImpulseSum& sum : sums_) {
    statistics.collisions += sum.count;
    statistics.virial += sum.virial;
  }
}

}  // namespace carom::detail
