#pragma once

#include <optional>
#include <span>

#include <carom/vec2.hpp>

namespace carom::detail {

/// The vectors v with normal · v ≥ least. The normal has length 1.
struct HalfPlane {
  Vec2d normal;
  double least;
  /// What `project` has added of the normal.
  double push = 0;
};

/// The vector nearest to that one which lies in them all, if any does. In the plane, two pushes are
/// always enough, so this is exact: Seidel's incremental method.
std::optional<Vec2d> project(Vec2d vector, std::span<HalfPlane> planes);

}  // namespace carom::detail
