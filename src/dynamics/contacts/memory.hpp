#pragma once

#include <cstdint>

#include "platform/buffer.hpp"

namespace carom::detail {

/// What lasting contacts carry from one step to the next. It names disks by index, and so outlives
/// any sort. Forces are kept as the accelerations that they cause.
struct ContactMemory {
  static constexpr std::uint32_t none = ~0U;

  struct Disk {
    std::uint32_t index;
    /// The start of its list in `forces`. A contact is listed under the lighter of its disks.
    std::uint32_t first;
    /// The sum of the sizes of the forces on it, over its mass. With any, the disk is *held*.
    float load;
  };

  struct Force {
    /// The other disk's index, or `partner_of_wall`.
    std::uint32_t partner;
    std::uint32_t next;
    float push;
    float rub;
  };

  static std::uint32_t partner_of_wall(std::uint32_t side) { return none - side; }

  Buffer<Disk> disks;
  /// Places that no list leads to hold nothing.
  Buffer<Force> forces;
  /// The indices of disks whose hits the rounds gave up on.
  Buffer<std::uint32_t> recruits;
  /// See `Pace`. 0 if there were no contacts.
  float stiffness_time = 0;
  float strain = 0;

  void clear() {
    disks.clear();
    forces.clear();
    recruits.clear();
    stiffness_time = 0;
    strain = 0;
  }
};

}  // namespace carom::detail
