#pragma once

// Validation of the shapes and numbers that callers give.

#include <string_view>

#include <carom/shapes.hpp>

namespace carom::detail::geometry {

/// Within this, a squared distance fits float32.
inline constexpr float farthest = 1e18F;

inline bool is_in_range(Vec2 point) {
  return point.x >= -farthest && point.x <= farthest && point.y >= -farthest && point.y <= farthest;
}

// These throw an `Error` that names the faulty number.

void check(const Shape& shape);
void check_point(std::string_view name, Vec2 point);
void check_size(std::string_view name, float size);
/// A direction or a motion may have any finite length.
void check_finite(std::string_view name, Vec2 vector);

}  // namespace carom::detail::geometry
