#include "dynamics/flight.hpp"

#include "platform/dispatch.hpp"

namespace carom::detail {

Flight::Flight(const Step& step, float duration)
    : kernel_(kernels<FlightKernels>(step.executor.simd())),
      physics_(step.physics),
      duration_(duration) {}

void Flight::fly(Range rows, Columns& disks) {
  float* const x = &disks.x[rows.begin];
  float* const y = &disks.y[rows.begin];
  const float* const radius = &disks.radius[rows.begin];
  const auto along = [&](const Axis& axis, float* position, float* velocity) {
    return kernel_.fly(axis, duration_, physics_.wall_restitution, position, velocity, radius,
                       rows.size());
  };
  add_if_any(bounces_, along(physics_.x, x, &disks.vx[rows.begin]) +
                           along(physics_.y, y, &disks.vy[rows.begin]));
  disks.wrap(rows, physics_.period());
  add_if_any(coarse_, kernel_.count_coarse(x, y, radius, rows.size()));
}

void Flight::report(Statistics& statistics) const {
  statistics.wall_collisions += bounces_;
  statistics.coarse_particles = coarse_;
  statistics.simd = kernel_.level;
}

}  // namespace carom::detail
