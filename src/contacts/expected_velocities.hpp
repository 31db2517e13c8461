#pragma once

#include <cstdint>
#include <span>

#include "disks/columns.hpp"
#include "motion/part.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// How fast the constrained disks are about to move. Parts, skins and substeps all follow from
/// that.
///
/// It is a disk's own velocity, unless a moving obstacle is about to push it faster. Otherwise
/// disks that lie still in a plough's way would be solved as if they stayed so.
class ExpectedVelocities {
 public:
  /// The disks must outlast the part.
  void find(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
            const Columns& disks);

  [[nodiscard]] bool has_pushed() const { return !pushed_.empty(); }
  [[nodiscard]] Vec2 operator[](std::uint32_t row) const {
    return pushed_.empty() ? Vec2{disks_->vx[row], disks_->vy[row]} : pushed_[row];
  }

  /// Without an arc, no disk has one.
  [[nodiscard]] bool has_swing_rates() const { return !swing_rates_.empty(); }
  /// How fast the hollow of an arc is about to turn the disk's velocity.
  [[nodiscard]] float swing_rate(std::uint32_t row) const { return swing_rates_[row]; }

 private:
  void find_pushed(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows);
  void find_swing_rates(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows);

  const Columns* disks_ = nullptr;
  /// By row. It is empty while no obstacle moves.
  Buffer<Vec2> pushed_;
  /// By row.
  Buffer<float> swing_rates_;
};

}  // namespace carom::detail
