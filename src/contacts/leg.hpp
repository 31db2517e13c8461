#pragma once

#include <cstdint>

#include "contacts/pace.hpp"
#include "motion/physics.hpp"

namespace carom::detail {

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

}  // namespace carom::detail
