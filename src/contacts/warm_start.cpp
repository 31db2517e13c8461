#include "contacts/warm_start.hpp"

#include "platform/cache.hpp"
#include "platform/compiler.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

constexpr ContactMemory::Forces no_forces;

/// One more than the place of that partner, or 0. A branch here would be hard to predict.
std::uint32_t find(const ContactMemory::Forces& forces, std::uint32_t partner) {
  std::uint32_t found = 0;
  CAROM_UNROLL(1)  // GCC vectorises it only as a loop.
  for (std::uint32_t place = 0; place < ContactMemory::most_forces; ++place)
    found |= forces.partner[place] == partner ? place + 1 : 0;
  return found;
}

/// `gathered` counts each body's forces, which spares a search for the next free place.
void keep(std::uint32_t body, std::uint32_t partner, ContactMemory::Force force, Gathered* gathered,
          ContactMemory& next) {
  std::uint32_t& count = gathered[body].count;
  if (count < ContactMemory::most_forces) next.forces[body].set(count++, partner, force);
}

void remember_static(const Substepping& cohort, Slice& slice, Gathered* gathered,
                     ContactMemory& next) {
  for (const StaticContacts::Holder& holder : slice.statics.holders()) {
    ContactMemory::Disk& disk = next.disks[holder.body];
    for (const StaticContacts::Contact& contact : slice.statics.contacts_of(holder)) {
      if (contact.normal_sum > 0) disk.lingering = ContactMemory::lingering_steps;
      const ContactMemory::Force force{static_cast<float>(contact.normal) / cohort.duration,
                                       static_cast<float>(contact.tangent) / cohort.duration,
                                       static_cast<float>(contact.rolling) / cohort.duration};
      if (force.normal == 0) continue;
      const auto partner_for = [&](std::uint32_t sector) {
        const bool is_wall = contact.side < ContactMemory::walls;
        return ContactMemory::partner_of_side(contact.side + (is_wall ? 0 : sector % sectors));
      };
      std::uint32_t sector = sector_of(contact.clearance.normal);
      while (find(next.forces[holder.body], partner_for(sector)) != 0) ++sector;
      disk.load += force.normal;
      ++slice.bearing;
      keep(holder.body, partner_for(sector), force, gathered, next);
    }
  }
}

/// Anchors keep their contacts with sleepers, which took no part.
void remember_anchored(float duration, const BodyPointers& bodies, Slice& slice, Gathered* gathered,
                       ContactMemory& next) {
  for (const AnchoredBodies::One& one : slice.anchored.all()) {
    next.forces[one.body] = one.anchor->forces;
    next.disks[one.body].virial = one.anchor->virial;
    next.disks[one.body].lingering = ContactMemory::lingering_steps;
    gathered[one.body].count = static_cast<std::uint32_t>(one.anchor->forces.count());
    slice.bearing += gathered[one.body].count;
    slice.virial += double{one.anchor->virial} * double{bodies.starts[one.body].mass * duration};
  }
}

}  // namespace

void load_warm_start(const BodyPointers& bodies, const ContactMemory& last, bool with_rolling,
                     Slice& slice) {
  const std::uint32_t* const places = bodies.places;
  const ContactMemory::Forces* const all = last.forces.data();
  const std::uint32_t* const index = bodies.index;
  const bool with_friction = bodies.surface_speeds != nullptr;
  // Blocks take the bodies in no order, so their forces are first brought into the cache, in order.
  for (std::uint32_t body = slice.bodies.begin; body < slice.bodies.end; ++body) {
    if (places[body] == ContactMemory::none) continue;
    warm(all[places[body]].partner[0]);
    warm(all[places[body]].force[3]);
  }
  for (Block& block : slice.storage) {
    for (std::uint32_t lane = 0, count = block.count; lane < count; ++lane) {
      const std::uint32_t place = places[block.b[lane]];
      const ContactMemory::Forces& forces = place == ContactMemory::none ? no_forces : all[place];
      const ContactMemory::Force& force = forces.force[find(forces, index[block.a[lane]])];
      block.normal[lane] = force.normal;
      if (with_friction) block.tangent[lane] = force.tangent;
      if (with_rolling) block.rolling[lane] = force.rolling;
    }
  }
}

void remember_forces(const ContactKernels& kernel, const Substepping& cohort, float duration,
                     Slice& slice, Gathered* gathered, ContactMemory& next) {
  const BodyPointers bodies = cohort.bodies;
  ContactMemory::Disk* const disks = next.disks.data();
  const float per_substep = 1 / cohort.duration;
  const bool has_rolling = cohort.physics.surfaces.has_rolling_friction;
  slice.bearing = 0;
  slice.virial = slice.links.remember(duration, gathered, next);
  if (!slice.bodies.empty()) remember_anchored(duration, bodies, slice, gathered, next);
  if (!slice.bodies.empty()) remember_static(cohort, slice, gathered, next);
  for (const Block& block : slice.storage) {
    Tallied tallied;
    kernel.tally(block, duration, tallied);
    slice.virial += tallied.virial;
    slice.bearing += lanes::count_bits(tallied.bear);
    lanes::for_each_bit(tallied.bore, [&](std::uint32_t lane) {
      const std::uint32_t b = block.b[lane];
      disks[block.a[lane]].lingering = disks[b].lingering = ContactMemory::lingering_steps;
      gathered[b].strain = std::max(gathered[b].strain, tallied.strains[lane]);
      gathered[b].strains += tallied.strains[lane];
    });
    lanes::for_each_bit(tallied.bear, [&](std::uint32_t lane) {
      const std::uint32_t a = block.a[lane];
      const std::uint32_t b = block.b[lane];
      const float normal = block.normal[lane] * per_substep;
      disks[a].load += normal * block.share_a[lane];
      disks[b].load += normal * block.share_b[lane];
      disks[b].virial += normal * block.reduced[lane] * block.touch[lane];
      keep(b, bodies.index[a],
           {normal, bodies.surface_speeds == nullptr ? 0 : block.tangent[lane] * per_substep,
            has_rolling ? block.rolling[lane] * per_substep : 0},
           gathered, next);
    });
  }
}

}  // namespace carom::detail
