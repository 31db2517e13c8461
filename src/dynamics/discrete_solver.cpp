#include "dynamics/discrete_solver.hpp"

#include <algorithm>
#include <atomic>

#include "dynamics/flight_kernels.hpp"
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
  };
  bin_disks(step.executor, disks, destinations, grid);
}

void sort_and_fly(const Step& step, const Columns& before, Columns& after, Grid& grid,
                  Statistics& statistics) {
  const auto& kernel = kernels<FlightKernels>(step.executor.simd());
  const Physics& physics = step.physics;
  std::atomic<std::uint64_t> bounces = 0;
  std::atomic<std::uint64_t> coarse = 0;

  after.resize(before.size());
  grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    const std::uint32_t first = rows.begin;
    const float* const radius = &after.radius[first];
    const auto fly = [&](const Axis& axis, float* position, float* velocity) {
      return kernel.fly(axis, step.dt, physics.wall_restitution, position, velocity, radius,
                        rows.size());
    };
    add_if_any(bounces, fly(physics.x, &after.x[first], &after.vx[first]) +
                            fly(physics.y, &after.y[first], &after.vy[first]));
    add_if_any(coarse, kernel.count_coarse(&after.x[first], &after.y[first], radius, rows.size()));
  });
  statistics.wall_collisions = bounces;
  statistics.coarse_particles = coarse;
  statistics.simd = kernel.level;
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

  statistics.pairs = strips.pair_count();
  for (const ImpulseSum& sum : sums_) {
    statistics.collisions += sum.count;
    statistics.virial += sum.virial;
  }
}

}  // namespace carom::detail
