#pragma once

// The solver cache: the forces and loads that each part is warm-started from.

#include <algorithm>
#include <cstdint>
#include <span>

#include <carom/vec2.hpp>

#include "obstacles/sectors.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// What lasting contacts carry from one part to the next. It names disks by index, and so outlives
/// any sort. Forces are kept as the accelerations that they cause.
struct ContactMemory {
  static constexpr std::uint32_t none = ~0U;
  /// A contact is kept by the smaller of its disks. Only in a heap of overlapping disks can one
  /// touch more that are at least as large as itself, and two walls; the excess is forgotten.
  static constexpr std::uint32_t most_forces = 8;
  /// A crowd that is steered is pressed together at each step's start, and may be loose by its end.
  static constexpr float lingering_steps = 2;

  struct Disk {
    std::uint32_t index = 0;
    /// The sum of the sizes of the forces on it, over its mass.
    float load = 0;
    /// For how many more steps it stays constrained without any force.
    float lingering = 0;
    /// These four are its island's: see `Island`.
    float stiffness_time = 0;
    float calm_time = 0;
    float calm_speed = 0;
    float rebound_time = 0;
    /// Force times distance over its own mass, summed over the contacts that it keeps.
    float virial = 0;
    /// The square of its speed. Within a step, also what the caller has added to that.
    float speed_square = 0;
    float steering = 0;
    /// For how many steps it has been in a heap.
    std::uint32_t in_heap = 0;
    /// In an island with links: the acceleration by its constraints, of which its velocity has had
    /// half a kick.
    Vec2 lead = {};
    bool has_lead = false;
  };

  struct Force {
    float normal;
    float tangent;
    /// The torque against rolling, over the rolling radius.
    float rolling;
  };
  struct Forces {
    /// The other disk's index, or `partner_of_side` for a wall or an obstacle. The places that are
    /// not in use come last, and hold `none`.
    std::uint32_t partner[most_forces] = {none, none, none, none, none, none, none, none};
    /// `force[n + 1]` goes with `partner[n]`. The first is 0, for a look-up that finds no partner.
    Force force[most_forces + 1] = {};

    [[nodiscard]] std::size_t count() const {
      return static_cast<std::size_t>(std::ranges::find(partner, none) - partner);
    }
    void set(std::size_t place, std::uint32_t its_partner, Force its_force) {
      partner[place] = its_partner;
      force[place + 1] = its_force;
    }
    /// It must have room.
    void add(std::uint32_t its_partner, Force its_force) { set(count(), its_partner, its_force); }
    void clear() {
      std::fill_n(partner, most_forces, none);
      force[0] = {};
    }
  };

  /// The first sides are the walls. Then each obstacle has one for each of the `sectors`.
  static constexpr std::uint32_t walls = 4;

  static std::uint32_t partner_of_side(std::uint32_t side) { return none - 1 - side; }
  static std::uint32_t side_of_partner(std::uint32_t partner) { return none - 1 - partner; }
  static std::uint32_t side_of_obstacle(std::uint32_t index) { return walls + index * sectors; }
  static std::uint32_t obstacle_of_side(std::uint32_t side) { return (side - walls) / sectors; }
  static std::uint32_t sector_of_side(std::uint32_t side) { return (side - walls) % sectors; }

  Buffer<Disk> disks;
  /// One for each of those.
  Buffer<Forces> forces;
  /// The indices of the disks that collapsed in the last part.
  Buffer<std::uint32_t> collapsed;
  /// That of `Drag`, as the forces were found.
  float force_scale = 1;

  void clear() {
    disks.clear();
    forces.clear();
    collapsed.clear();
    force_scale = 1;
  }
};

/// Finds the disks of a memory by their indices.
class MemoryIndex {
 public:
  /// Leaves out those before `first`. The memory must stay as it is while this is in use.
  void load(const ContactMemory& memory, std::uint32_t first, std::uint32_t index_limit) {
    memory_ = &memory;
    first_ = first;
    // Stale places are not cleared, as `find` checks each against its disk. So the cost follows the
    // number of disks in the memory, and not in the world.
    while (places_.size() < index_limit) places_.push_back(0);
    for (std::uint32_t place = first; place < memory.disks.size(); ++place)
      places_[memory.disks[place].index] = place;
  }

  [[nodiscard]] const ContactMemory& memory() const { return *memory_; }
  [[nodiscard]] std::span<const ContactMemory::Disk> disks() const {
    return std::span(memory_->disks).subspan(first_);
  }
  /// The disk's place, or `none`.
  [[nodiscard]] std::uint32_t find(std::uint32_t index) const {
    const std::uint32_t place = places_[index];
    return place >= first_ && place < memory_->disks.size() && memory_->disks[place].index == index
               ? place
               : ContactMemory::none;
  }
  /// A blank one if it has none.
  [[nodiscard]] const ContactMemory::Disk& disk(std::uint32_t index) const {
    return at(find(index));
  }
  [[nodiscard]] const ContactMemory::Disk& at(std::uint32_t place) const {
    static constexpr ContactMemory::Disk blank;
    return place == ContactMemory::none ? blank : memory_->disks[place];
  }

 private:
  const ContactMemory* memory_ = nullptr;
  std::uint32_t first_ = 0;
  Buffer<std::uint32_t> places_;
};

}  // namespace carom::detail
