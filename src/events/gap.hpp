#pragma once

// What lies between a disk and something that it may touch.

#include <cstdint>
#include <optional>

#include <carom/shapes.hpp>

#include "motion/physics.hpp"

namespace carom::detail {

struct Gap {
  /// In radii of the smaller disk. An overlap is negative.
  float width;
  /// It pushes the disk away.
  Vec2 normal;
  Vec2 point;

  /// A contact that trembles opens by far less.
  [[nodiscard]] bool is_open() const { return width > 0.02F; }
};

Gap gap_to_disk(const Physics& physics, const Circle& disk, const Circle& other);
/// The sides are low before high, and x before y.
Gap gap_to_wall(const Physics& physics, const Circle& disk, std::uint32_t side);
/// A mask may touch the disk in several places. The sector of the normal then says which.
Gap gap_to_obstacle(const Physics& physics, const Circle& disk, const Shape& obstacle,
                    std::optional<std::uint32_t> sector = std::nullopt);

}  // namespace carom::detail
