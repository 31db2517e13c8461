#pragma once

// Where a collider's angle and oscillation put its shape.

#include <carom/collider.hpp>

#include "geometry/convex.hpp"

namespace carom::detail::geometry {

/// Whether its shape may be anywhere but where it is given.
inline bool is_posed(const Collider& collider) {
  return collider.angle != 0 || collider.angular_velocity != 0 || collider.pivot ||
         collider.oscillation.amplitude != Vec2{};
}

/// Before the oscillation.
Vec2d pivot_of(const Collider& collider);
Vec2d offset_of(const Oscillation& oscillation);

/// A rectangle that is turned, or is turning, becomes a polygon.
Shape posed_copy(const Collider& collider);
/// The same, into the result of an earlier call, since which the collider has only moved. It
/// allocates nothing.
void pose(const Collider& collider, Shape& posed) noexcept;

}  // namespace carom::detail::geometry
