#include <algorithm>

#include <carom/statistics.hpp>

namespace carom {

PhaseTimes& PhaseTimes::operator+=(const PhaseTimes& more) {
  bin += more.bin;
  sort += more.sort;
  search += more.search;
  resolve += more.resolve;
  contacts += more.contacts;
  events += more.events;
  return *this;
}

Statistics& Statistics::operator+=(const Statistics& later) {
  duration += later.duration;
  pairs += later.pairs;
  collisions += later.collisions;
  wall_collisions += later.wall_collisions;
  crushed_particles = std::max(crushed_particles, later.crushed_particles);
  virial += later.virial;
  coarse_particles = std::max(coarse_particles, later.coarse_particles);
  parts += later.parts;
  rounds += later.rounds;
  substeps += later.substeps;
  contacts = std::max(contacts, later.contacts);
  limited_steps += later.limited_steps;
  seconds += later.seconds;
  sleeping = later.sleeping;
  threads = later.threads;
  simd = later.simd;
  return *this;
}

}  // namespace carom
