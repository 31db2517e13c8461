#pragma once

#include <algorithm>
#include <vector>

#include <carom/carom.hpp>

namespace carom::test {

/// Adds that many copies of the disk, each `pitch` from the last, and links each to the next.
inline std::vector<ParticleId> add_chain(World& world, Particle disk, Vec2 pitch, int count,
                                         Link link = {}) {
  std::vector<ParticleId> ids{world.add(disk)};
  while (std::ssize(ids) < count) {
    disk.position = disk.position + pitch;
    link.first = ids.back();
    link.second = ids.emplace_back(world.add(disk));
    world.link(link);
  }
  return ids;
}

inline void edit(World& world, ParticleId id, const auto& change) {
  Particle disk = world.get(id);
  change(disk);
  world.set(id, disk);
}

inline void pin(World& world, ParticleId id) {
  edit(world, id, [](Particle& disk) { disk.pinned = true; });
}

/// It ignores periodic edges.
inline double length_of(const World& world, LinkId id) {
  const Link link = world.get_link(id);
  return length(world.get(link.first).position - world.get(link.second).position);
}

/// That of the disks, the springs, and the disks' own forces.
inline double energy_with_links(const World& world) {
  double sum = kinetic_energy(world) + potential_energy(world);
  for (const ParticleId id : world.ids()) sum -= dot(world.get(id).force, world.get(id).position);
  for (const LinkId id : world.links()) {
    const Link link = world.get_link(id);
    const double now = length_of(world, id);
    const double stretch =
        now - std::clamp<double>(now, link.min_length.value_or(0), link.max_length.value_or(0));
    sum += link.stiffness.value_or(0) * stretch * stretch / 2;
  }
  return sum;
}

}  // namespace carom::test
