#pragma once

// Projection onto several half-planes at once, which keeps a body out of all its obstacles.

#include <optional>
#include <span>

#include <carom/vec2.hpp>

namespace carom::detail {

/// The vectors v with normal · v ≥ least. The normal has length 1.
struct HalfPlane {
  Vec2d normal;
  double least;
  /// The multiple of the normal that `project` has added: its Lagrange multiplier.
  double multiplier = 0;
};

/// The vector nearest to that one which lies in all the half-planes, if any does. At most two of
/// them decide it, so this is exact: Seidel's incremental method.
std::optional<Vec2d> project(Vec2d vector, std::span<HalfPlane> planes);

}  // namespace carom::detail
