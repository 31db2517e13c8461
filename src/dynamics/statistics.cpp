#include <algorithm>

#include <carom/statistics.hpp>

namespace carom {

Statistics& Statistics::operator+=(const Statistics& later) {
  duration += later.duration;
  pairs += later.pairs;
  collisions += later.collisions;
  wall_collisions += later.wall_collisions;
  virial += later.virial;
  coarse_particles = std::max(coarse_particles, later.coarse_particles);
  seconds.bin += later.seconds.bin;
  seconds.sort += later.seconds.sort;
  seconds.search += later.seconds.search;
  seconds.resolve += later.seconds.resolve;
  threads = later.threads;
  simd = later.simd;
  return *this;
}

}  // namespace carom
