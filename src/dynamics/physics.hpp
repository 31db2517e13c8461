#pragma once

#include <carom/world.hpp>

namespace carom::detail {

struct Axis {
  Boundary boundary = Boundary::open;
  float extent = 0;
  float gravity = 0;
};

/// What the solvers need of a world's options, with the defaults filled in.
struct Physics {
  Axis x;
  Axis y;
  float restitution = 1;
  float wall_restitution = 1;
};

inline Physics physics_of(const WorldOptions& options) {
  const Boundaries boundary = options.size == Vec2{} ? Boundary::open : options.boundary;
  return {.x = {boundary.x, options.size.x, options.gravity.x},
          .y = {boundary.y, options.size.y, options.gravity.y},
          .restitution = options.restitution,
          .wall_restitution = options.wall_restitution.value_or(options.restitution)};
}

}  // namespace carom::detail
