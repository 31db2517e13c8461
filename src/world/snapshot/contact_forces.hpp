#pragma once

// The forces of lasting contacts, in terms that any solver can start from. They are part of the
// world: a pile with friction could stand by many sets of forces, and slumps if it loses its own.

#include <cstdint>
#include <span>
#include <vector>

#include "contacts/memory.hpp"
#include "disks/columns.hpp"
#include "platform/sections.hpp"

namespace carom::detail {

/// The mass of the disk with each index, or 0 if there is none.
class MassByIndex {
 public:
  /// Takes the two columns. The `removed` indices count as unused, even if a new disk has one.
  MassByIndex(std::span<const std::uint32_t> index, std::span<const float> mass,
              std::size_t index_limit, std::span<const std::uint32_t> removed);

  /// Gives the pinned ones no end of mass.
  void pin(const Columns& disks, const Kinds& kinds);

  [[nodiscard]] double of(std::uint32_t index) const {
    return index < masses_.size() ? double{masses_[index]} : 0;
  }
  /// A contact's force, over the acceleration that it gives one side relative to the other. It is 0
  /// if a disk is missing, or neither side can move.
  [[nodiscard]] double reduced(std::uint32_t disk, std::uint32_t other) const;

 private:
  std::vector<float> masses_;
};

/// A row for each contact. In double, a force gives back the very bits of its acceleration.
struct ContactForces {
  Buffer<std::uint32_t> disk;
  /// As `ContactMemory::Forces::partner`.
  Buffer<std::uint32_t> other;
  Buffer<double> normal_force;
  Buffer<double> tangent_force;
  /// The torque against rolling, over the rolling radius. It may be empty, for none.
  Buffer<double> rolling_force;
  /// That of its island, or 0. The overlaps are at rest with the forces only at this stiffness.
  Buffer<float> stiffness_time;
  /// Under drag, the true forces are these times that.
  float force_scale = 1;

  /// Takes accelerations. Leaves out a contact of a disk that is missing.
  void add(const MassByIndex& masses, std::uint32_t its_disk, std::uint32_t its_other,
           ContactMemory::Force force, float its_stiffness_time);
};

void fields(auto& archive, Either<ContactForces> auto& contacts) {
  sections(archive, [&](auto& section) {
    section("disk", contacts.disk);
    section("other", contacts.other);
    section("normal_force", contacts.normal_force);
    section("tangent_force", contacts.tangent_force);
    section("rolling_force", contacts.rolling_force);
    section("stiffness_time", contacts.stiffness_time);
    section("force_scale", contacts.force_scale);
  });
}

ContactForces forces_in(const ContactMemory& memory, const Columns& disks, const Kinds& kinds,
                        std::size_t index_limit, std::span<const std::uint32_t> removed);

/// Puts the forces into a memory that has none. If it has no disks either, as where the cache was
/// dropped, the rest of it follows from the forces. Throws `Error` for a contact that cannot be.
void restore_forces(const ContactForces& contacts, const Columns& disks, const Kinds& kinds,
                    std::size_t index_limit, ContactMemory& memory);

}  // namespace carom::detail
