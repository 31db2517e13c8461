#pragma once

#include <algorithm>
#include <cstdint>

#include "contacts/pace.hpp"
#include "contacts/squeeze.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// What lasting contacts carry from one step to the next. It names disks by index, and so outlives
/// any sort. Forces are kept as the accelerations that they cause.
struct ContactMemory {
  static constexpr std::uint32_t none = ~0U;

  /// A contact is kept by the smaller of its disks. Only in a heap of overlapping disks can one
  /// touch more that are at least as large as itself, and two walls; the excess is forgotten.
  static constexpr std::uint32_t most_forces = 8;

  struct Disk {
    std::uint32_t index;
    /// The sum of the sizes of the forces on it, over its mass. With any, the disk is *held*.
    float load;
    /// For how many more steps it stays a member without any.
    float lingering;
  };

  /// A crowd that is steered is pressed together at each step's start, and may be loose by its end.
  static constexpr float lingering_steps = 2;

  struct Force {
    float push;
    float rub;
  };

  struct Forces {
    /// The other disk's index, `partner_of_wall` for a wall or an obstacle, or from some place on
    /// `none`.
    std::uint32_t partner[most_forces] = {none, none, none, none, none, none, none, none};
    /// First no force, and then that of each partner.
    Force force[most_forces + 1] = {};

    [[nodiscard]] std::size_t count() const {
      return static_cast<std::size_t>(std::ranges::find(partner, none) - partner);
    }
    void clear() {
      std::fill_n(partner, most_forces, none);
      force[0] = {};
    }
  };

  static std::uint32_t partner_of_wall(std::uint32_t side) { return none - 1 - side; }
  static std::uint32_t side_of_partner(std::uint32_t partner) { return none - 1 - partner; }

  Buffer<Disk> disks;
  /// One for each of those.
  Buffer<Forces> forces;
  /// The indices of the disks that collapsed in the last part.
  Buffer<std::uint32_t> recruits;
  /// The last part's pace, and the strain that it came to.
  Pace pace;
  Strain strain;
  Squeeze squeeze;
  /// That of `Drag`, as the forces were found.
  float force_scale = 1;

  void clear() {
    disks.clear();
    forces.clear();
    recruits.clear();
    pace = {};
    strain = {};
    squeeze = {};
    force_scale = 1;
  }
};

}  // namespace carom::detail
