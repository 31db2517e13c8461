#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <carom/world.hpp>

namespace carom::sandbox {

/// A few hundred of the disks, from all over the world. They have only a position, a velocity, a
/// radius and a mass.
inline std::vector<Particle> sample_of(const World& world) {
  const ConstParticleSpans all = world.particles();
  std::vector<Particle> sample(std::min<std::size_t>(all.size(), 512));
  for (std::size_t at = 0; at < sample.size(); ++at) {
    const auto row = static_cast<std::size_t>(std::uint64_t{at} * all.size() / sample.size());
    sample[at] = {
        {all.x[row], all.y[row]}, {all.vx[row], all.vy[row]}, all.radius[row], all.mass[row]};
  }
  return sample;
}

inline float speed_of(const Particle& disk) {
  return std::sqrt(disk.velocity.x * disk.velocity.x + disk.velocity.y * disk.velocity.y);
}

inline float density_of(const Particle& disk) {
  return disk.mass / Particle{.radius = disk.radius}.mass;
}

/// The top of a scale follows what is wanted in jumps, so that axes and colours do not flicker.
inline float steadied(float before, float wanted) {
  return wanted > 1.25F * before || wanted < 0.7F * before ? wanted : before;
}

}  // namespace carom::sandbox
