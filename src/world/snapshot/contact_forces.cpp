#include "world/snapshot/contact_forces.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "platform/id_pool.hpp"

namespace carom::detail {
namespace {

bool is_disk(std::uint32_t other) { return other < most_indices; }

float at_most_the_largest(double amount) {
  return static_cast<float>(std::min(amount, double{std::numeric_limits<float>::max()}));
}

double rolling_force(const ContactForces& contacts, std::size_t at) {
  return contacts.rolling_force.empty() ? 0 : contacts.rolling_force[at];
}

/// Enters each disk that bears a force, with its load and its stiffness.
void derive_loads(const ContactForces& contacts, const Columns& disks, std::size_t index_limit,
                  ContactMemory& memory) {
  std::vector<double> borne(index_limit);
  std::vector<float> stiffness_time(index_limit);
  for (std::size_t at = 0; at < contacts.disk.size(); ++at) {
    for (const std::uint32_t side : {contacts.disk[at], contacts.other[at]}) {
      if (!is_disk(side)) continue;
      borne[side] += contacts.normal_force[at];
      stiffness_time[side] = contacts.stiffness_time[at];
    }
  }
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const std::uint32_t index = disks.index[row];
    if (borne[index] == 0) continue;
    memory.disks.push_back({index, at_most_the_largest(borne[index] / double{disks.mass[row]}),
                            ContactMemory::lingering_steps, stiffness_time[index]});
  }
}

void check_contacts(const ContactForces& contacts, const MassByIndex& masses) {
  const std::size_t count = contacts.disk.size();
  if (contacts.other.size() != count || contacts.normal_force.size() != count ||
      contacts.tangent_force.size() != count || contacts.stiffness_time.size() != count ||
      (contacts.rolling_force.size() != count && !contacts.rolling_force.empty())) {
    fail_as_damaged("its contacts' columns differ in length");
  }
  for (std::size_t at = 0; at < count; ++at) {
    const double mass = masses.reduced(contacts.disk[at], contacts.other[at]);
    if (mass == 0 || contacts.other[at] == ContactMemory::none) {
      fail_as_damaged("a contact is of no disk");
    }
    const double most = mass * double{std::numeric_limits<float>::max()};
    const double normal = contacts.normal_force[at];
    if (!(normal >= 0 && normal <= most && std::abs(contacts.tangent_force[at]) <= most &&
          std::abs(rolling_force(contacts, at)) <= most)) {
      fail_as_damaged("a contact's force is out of range");
    }
    if (!(contacts.stiffness_time[at] >= 0 && std::isfinite(contacts.stiffness_time[at])))
      fail_as_damaged("a contact's stiffness is out of range");
  }
}

}  // namespace

MassByIndex::MassByIndex(std::span<const std::uint32_t> index, std::span<const float> mass,
                         std::size_t index_limit, std::span<const std::uint32_t> removed)
    : masses_(index_limit) {
  for (std::size_t row = 0; row < std::min(index.size(), mass.size()); ++row) {
    if (index[row] < index_limit) masses_[index[row]] = mass[row];
  }
  for (const std::uint32_t gone_index : removed) {
    if (gone_index < index_limit) masses_[gone_index] = 0;
  }
}

void MassByIndex::pin(const Columns& disks, const Kinds& kinds) {
  for (std::uint32_t row = 0; row < disks.tag.size(); ++row) {
    if (kinds[disks.tag[row]].pinned && of(disks.index[row]) > 0)
      masses_[disks.index[row]] = HUGE_VALF;
  }
}

double MassByIndex::reduced(std::uint32_t disk, std::uint32_t other) const {
  const auto [light, heavy] = std::minmax({of(disk), is_disk(other) ? of(other) : HUGE_VAL});
  if (light == 0 || light == HUGE_VAL) return 0;
  return heavy == HUGE_VAL ? light : light * heavy / (light + heavy);
}

void ContactForces::add(const MassByIndex& masses, std::uint32_t its_disk, std::uint32_t its_other,
                        ContactMemory::Force force, float its_stiffness_time) {
  const double mass = masses.reduced(its_disk, its_other);
  if (mass == 0) return;
  disk.push_back(its_disk);
  other.push_back(its_other);
  normal_force.push_back(mass * double{force.normal});
  tangent_force.push_back(mass * double{force.tangent});
  rolling_force.push_back(mass * double{force.rolling});
  stiffness_time.push_back(its_stiffness_time);
}

ContactForces forces_in(const ContactMemory& memory, const Columns& disks, const Kinds& kinds,
                        std::size_t index_limit, std::span<const std::uint32_t> removed) {
  ContactForces contacts;
  contacts.force_scale = memory.force_scale;
  if (memory.disks.empty()) return contacts;
  MassByIndex masses(disks.index, disks.mass, index_limit, removed);
  masses.pin(disks, kinds);
  for (std::size_t place = 0; place < memory.disks.size(); ++place) {
    const ContactMemory::Forces& own = memory.forces[place];
    for (std::size_t at = 0, count = own.count(); at < count; ++at) {
      contacts.add(masses, memory.disks[place].index, own.partner[at], own.force[at + 1],
                   memory.disks[place].stiffness_time);
    }
  }
  return contacts;
}

void restore_forces(const ContactForces& contacts, const Columns& disks, const Kinds& kinds,
                    std::size_t index_limit, ContactMemory& memory) {
  if (!(contacts.force_scale > 0 && contacts.force_scale <= 1))
    fail_as_damaged("its contacts' scale is out of range");
  memory.force_scale = contacts.force_scale;
  if (contacts.disk.empty() && memory.disks.empty()) return;
  MassByIndex masses(disks.index, disks.mass, index_limit, {});
  masses.pin(disks, kinds);
  check_contacts(contacts, masses);
  if (memory.disks.empty()) derive_loads(contacts, disks, index_limit, memory);

  std::vector<std::uint32_t> places(index_limit, ContactMemory::none);
  for (std::uint32_t place = 0; place < memory.disks.size(); ++place) {
    places[memory.disks[place].index] = place;
  }
  memory.forces.assign(memory.disks.size(), {});
  for (std::size_t at = 0; at < contacts.disk.size(); ++at) {
    const std::uint32_t place = places[contacts.disk[at]];
    if (place == ContactMemory::none) continue;  // It bears nothing.
    ContactMemory::Forces& own = memory.forces[place];
    const std::uint32_t other = contacts.other[at];
    if (std::ranges::count(own.partner, other) > 0) fail_as_damaged("a contact comes twice");
    if (own.count() == ContactMemory::most_forces) continue;
    const double mass = masses.reduced(contacts.disk[at], other);
    own.add(other, {static_cast<float>(contacts.normal_force[at] / mass),
                    static_cast<float>(contacts.tangent_force[at] / mass),
                    static_cast<float>(rolling_force(contacts, at) / mass)});
  }
}

}  // namespace carom::detail
