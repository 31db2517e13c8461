#pragma once

#include <cstdint>

#include "dynamics/contacts/pace.hpp"
#include "dynamics/physics.hpp"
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
  /// A bit for each that began the leg apart, and has had no impact since.
  std::uint64_t fresh;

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

/// How far a body has moved since its contacts were listed, and its velocity. Counting from there
/// keeps digits that a position would lose.
struct alignas(16) Motion {
  float x;
  float y;
  float vx;
  float vy;
};

/// What stays the same while a list of contacts is in use.
struct alignas(16) Start {
  float x;
  float y;
  float radius;
  float mass;
};

/// The columns of `Bodies`, as a kernel takes them.
struct BodyPointers {
  const Start* starts;
  Motion* motions;
  /// Spin times radius. Null without friction.
  float* rims;
  /// What the velocity and the rim's would be, without this substep's lasting contacts.
  float* free_vx;
  float* free_vy;
  float* free_rims;
  /// The list is complete while each body stays within this circle.
  const float* leash_x;
  const float* leash_y;
  const float* leash;
  /// As in `ContactMemory`, before this list.
  const float* loads;
  const float* lingering;
  /// The time of each body's last impact, from the start of the part.
  float* since;
  const std::uint32_t* index;
  const std::uint32_t* rows;
  /// Null if all are 0.
  const Material* materials;

  [[nodiscard]] Material material_of(std::uint32_t body) const {
    return materials == nullptr ? 0 : materials[body];
  }
};

/// What keeps members from shooting out of a `Squeeze`. By default, nothing.
struct Brake {
  /// Lasting contacts speed no body up beyond this.
  float speed = __builtin_inff();
  /// Under the highest loads, nor do impacts.
  bool is_hard = false;
};

/// A stretch of substeps with one list of contacts.
struct Leg {
  Physics physics;
  /// That of the whole step.
  float dt;
  Pace pace;
  BodyPointers bodies;
  Brake brake;
};

/// Under load, a body may sink this many radii into a wall, and no further.
inline constexpr float wall_give = 0.2F;

}  // namespace carom::detail
