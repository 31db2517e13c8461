#pragma once

#include <cstdint>

#include "dynamics/contacts/pace.hpp"
#include "dynamics/physics.hpp"

namespace carom::detail {

/// Sixteen possible contacts that share no body, a column for each of their values.
///
/// `a` is the heavier body, and the normal points from it to `b`. Impulses are kept as the change
/// that they make to the velocity of `b` relative to `a`, so masses come in only as a share.
struct alignas(64) Block {
  static constexpr std::uint32_t size = 16;

  /// At a wall, `a` is its side: the low and the high one of x, and then those of y.
  std::uint32_t a[size];
  std::uint32_t b[size];
  /// From `a` to `b`, before either has moved. At a wall, the normal.
  float offset_x[size];
  float offset_y[size];
  /// The distance at which the contact starts to push: `touch`, less any overlap that no load
  /// caused. At a wall, distances count from where the body started.
  float rest[size];
  /// The part of an impulse that `a` takes.
  float share[size];
  float slowest_impact[size];
  /// The normal impulse in a substep, the whole impulse as it was last applied, and the sum of the
  /// former over the substeps.
  float push[size];
  float applied_x[size];
  float applied_y[size];
  float pushed[size];

  /// The rest of the lanes hold a body that touches nothing.
  std::uint32_t count;
  /// A bit for each contact that may have an impact in this substep.
  std::uint32_t hot;

  /// The distance at which the two touch, and the smaller radius.
  alignas(64) float touch[size];
  float radius[size];

  /// These are used only with friction: its coefficient, its impulse in a substep, and what that
  /// last did to the rims.
  float friction[size];
  float rub[size];
  float applied_turn[size];
};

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
  /// The time of each body's last impact, from the start of the part.
  float* since;
  const std::uint32_t* index;
  const Material* materials;
};

/// A stretch of substeps with one list of contacts.
struct Leg {
  Physics physics;
  /// That of the whole step.
  float dt;
  Pace pace;
  BodyPointers bodies;
};

/// Under load, a body may sink this many radii into a wall, and no further.
inline constexpr float wall_give = 0.2F;

}  // namespace carom::detail
