#include "contacts/recall.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "platform/cache.hpp"

namespace carom::detail {
namespace {

constexpr ContactMemory::Forces no_forces;

std::uint32_t partner_of(const BodyPointers& bodies, std::uint32_t a, bool at_wall) {
  return at_wall ? ContactMemory::partner_of_wall(a) : bodies.index[a];
}

/// One more than the place of that partner, or 0. Which is hard to predict, so this does not
/// branch.
std::uint32_t find(const ContactMemory::Forces& forces, std::uint32_t partner) {
  using Four [[gnu::vector_size(16)]] = std::uint32_t;
  const auto places = [&](std::uint32_t first) {
    Four some;
    std::memcpy(&some, forces.partner + first, sizeof some);
    return std::bit_cast<Four>(some == partner) & (Four{1, 2, 3, 4} + first);
  };
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(places(0) | places(4));
  const std::uint64_t both = halves[0] | halves[1];
  return static_cast<std::uint32_t>(both | both >> 32U);
}

}  // namespace

void warm_forces(const ContactMemory& last, const std::uint32_t* places, Range bodies) {
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    if (places[body] == ContactMemory::none) continue;
    const ContactMemory::Forces& forces = last.forces[places[body]];
    warm(forces.partner[0]);
    warm(forces.force[3]);
  }
}

void recall_forces(const Leg& leg, const ContactMemory& last, const std::uint32_t* places,
                   const Blocks& blocks) {
  const BodyPointers bodies = leg.bodies;
  const ContactMemory::Forces* const all = last.forces.data();
  for (Block* block = blocks.first; block != blocks.end; ++block) {
    const bool at_wall = block >= blocks.first_at_wall;
    for (std::uint32_t lane = 0, count = block->count; lane < count; ++lane) {
      const std::uint32_t place = places[block->b[lane]];
      const ContactMemory::Forces& forces = place == ContactMemory::none ? no_forces : all[place];
      const ContactMemory::Force force =
          forces.force[find(forces, partner_of(bodies, block->a[lane], at_wall))];
      block->push[lane] = force.push;
      block->rub[lane] = force.rub;
    }
  }
}

void clear_forces(const Leg& leg, float duration, Range bodies, std::uint32_t* counts,
                  ContactMemory& next) {
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    next.disks[body] = {leg.bodies.index[body], 0, leg.bodies.lingering[body] - duration / leg.dt};
    next.forces[body].clear();
    counts[body] = 0;
  }
}

ContactSum remember_forces(const ContactKernels& kernel, const Leg& leg, float duration,
                           const Blocks& blocks, std::uint32_t* counts, ContactMemory& next) {
  const BodyPointers bodies = leg.bodies;
  ContactMemory::Disk* const disks = next.disks.data();
  ContactMemory::Forces* const all = next.forces.data();
  const float per_substep = 1 / leg.pace.substep;
  ContactSum sum;
  for (const Block* block = blocks.first; block != blocks.end; ++block) {
    const bool at_wall = block >= blocks.first_at_wall;
    const auto [bore, bearing] = kernel.tally(*block, at_wall, duration, sum);
    for (std::uint64_t left = bore; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      disks[block->b[lane]].lingering = ContactMemory::lingering_steps;
      if (!at_wall) disks[block->a[lane]].lingering = ContactMemory::lingering_steps;
    }
    for (std::uint64_t left = bearing; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const std::uint32_t a = block->a[lane];
      const std::uint32_t b = block->b[lane];
      const float push = block->push[lane] * per_substep;
      if (!at_wall) disks[a].load += push * block->share_a[lane];
      disks[b].load += at_wall ? push : push * block->share_b[lane];

      if (counts[b] == ContactMemory::most_forces) continue;
      all[b].partner[counts[b]] = partner_of(bodies, a, at_wall);
      all[b].force[++counts[b]] = {push,
                                   bodies.rims == nullptr ? 0 : block->rub[lane] * per_substep};
    }
  }
  return sum;
}

}  // namespace carom::detail
