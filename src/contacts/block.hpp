#pragma once

#include <cstddef>
#include <cstdint>

#include <carom/material.hpp>

#include "platform/buffer.hpp"

namespace carom::detail {

/// Possible contacts that share no body, with a column for each of their values.
///
/// `b` is the smaller body, and the normal points from `a` to it. Impulses are kept as the change
/// that they make to the velocity of `b` relative to `a`, so masses come in only as shares.
struct alignas(64) Block {
  static constexpr std::uint32_t size = 64;
  /// The contacts are made up to a multiple of this, with a body that touches nothing.
  static constexpr std::uint32_t widest_batch = 16;

  std::uint32_t count;
  /// A bit for each contact that may have an impact in this substep, for each that has had one, and
  /// for each that had one in the last.
  std::uint64_t hot;
  std::uint64_t struck;
  std::uint64_t struck_before;
  /// A bit for each that began the leg with no force, and for each that began it touching.
  std::uint64_t fresh;
  std::uint64_t touching;

  /// At a wall, `a` is its side: the low and the high one of x, and then those of y. Here a wall
  /// may also be the plane in front of an obstacle: see `side_of_obstacle`.
  alignas(64) std::uint32_t a[size];
  std::uint32_t b[size];
  /// From `a` to `b`, before either has moved. At a wall, the normal.
  float offset_x[size];
  float offset_y[size];
  /// The distance at which the contact starts to push: `touch`, less any overlap that no load
  /// caused. At a wall, distances count from where the body started.
  float rest[size];
  float slowest_impact[size];
  /// The normal impulse in a substep, its sum over the substeps, and the whole impulse as it was
  /// last applied.
  float push[size];
  float pushed[size];
  float applied_x[size];
  float applied_y[size];
  /// The parts of an impulse that the two take.
  float share_a[size];
  float share_b[size];

  // Without friction, a substep reads nothing from here on.
  float touch[size];
  /// The coefficient, the impulse in a substep, and what that last did to the rims.
  float friction[size];
  float rub[size];
  float applied_turn[size];

  /// Those of `b`.
  float radius[size];
  float mass[size];

  /// Only at a wall.
  float wall_vx[size];
  float wall_vy[size];
  Material wall_material[size];
};

/// One contact, by its place among all lanes of some blocks.
struct Lane {
  Lane(Block* blocks, std::size_t place)
      : block(blocks[place / Block::size]), at(place % Block::size) {}

  Block& block;
  std::size_t at;
};

/// Appends blocks for that many contacts, and returns the place of the first among all lanes.
/// `blank` is the body for the lanes that are left over.
std::size_t open_blocks(Buffer<Block>& blocks, std::uint32_t contacts, std::uint32_t blank);
/// The same at walls that are at rest.
std::size_t open_wall_blocks(Buffer<Block>& blocks, std::uint32_t contacts, std::uint32_t blank,
                             Material material);

inline constexpr std::uint32_t sides_of_box = 4;

/// A body may touch up to four periodic images of one obstacle.
inline constexpr std::uint32_t sides_of_obstacle = 4;
inline std::uint32_t side_of_obstacle(std::uint32_t index, std::uint32_t image) {
  return sides_of_box + index * sides_of_obstacle + image;
}

}  // namespace carom::detail
