#pragma once

// Sine and cosine from +, -, × and ÷ alone, which give the same bits everywhere. The standard
// library's do not.

#include <cmath>
#include <numbers>

#include <carom/vec2.hpp>

namespace carom::detail::geometry {

inline constexpr double full_turn = 2 * std::numbers::pi;

/// (cos, sin), to about 1e-16 times the larger of 1 and the angle.
inline Vec2d direction_of(double angle) {
  constexpr double quarter = full_turn / 4;
  const double quarters = std::floor(angle / quarter + 0.5);
  const double rest = std::abs(quarters) < 0x1p50 ? angle - quarters * quarter : 0;
  // Taylor's series, which within an eighth of a turn is done by the 17th power.
  double sine = 1;
  double cosine = 1;
  for (int power = 16; power > 0; power -= 2) {
    sine = 1 - sine * (rest * rest * (1.0 / (power * (power + 1))));
    cosine = 1 - cosine * (rest * rest * (1.0 / (power * (power - 1))));
  }
  sine *= rest;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 0) return {cosine, sine};
  if (quadrant == 1) return {-sine, cosine};
  return quadrant == 2 ? Vec2d{-cosine, -sine} : Vec2d{sine, -cosine};
}

/// By the angle whose (cos, sin) is `turn`, and back again.
inline Vec2d rotated(Vec2d vector, Vec2d turn) {
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}
inline Vec2d unrotated(Vec2d vector, Vec2d turn) { return rotated(vector, {turn.x, -turn.y}); }

}  // namespace carom::detail::geometry
