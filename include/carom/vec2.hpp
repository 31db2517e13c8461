#pragma once

namespace carom {

/// A point or a vector. Final.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator*(float factor, Vec2 a) { return a * factor; }
  friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
  friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
  friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
  friend constexpr Vec2& operator*=(Vec2& a, float factor) { return a = a * factor; }
  friend constexpr Vec2& operator/=(Vec2& a, float divisor) { return a = a / divisor; }
};

/// These three are worked out in double, and have the same bits on every platform.
[[nodiscard]] float dot(Vec2 a, Vec2 b);
[[nodiscard]] float length(Vec2 vector);
/// Of length 1, or {0, 0} for {0, 0}.
[[nodiscard]] Vec2 normalized(Vec2 vector);

/// A `Vec2` in double, for sums and for positions that outgrow a float. Final.
struct Vec2d {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2d, Vec2d) = default;
  friend constexpr Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2d operator-(Vec2d a) { return {-a.x, -a.y}; }
  friend constexpr Vec2d operator*(Vec2d a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2d operator*(double factor, Vec2d a) { return a * factor; }
  friend constexpr Vec2d operator/(Vec2d a, double divisor) {
    return {a.x / divisor, a.y / divisor};
  }
  friend constexpr Vec2d& operator+=(Vec2d& a, Vec2d b) { return a = a + b; }
  friend constexpr Vec2d& operator-=(Vec2d& a, Vec2d b) { return a = a - b; }
  friend constexpr Vec2d& operator*=(Vec2d& a, double factor) { return a = a * factor; }
  friend constexpr Vec2d& operator/=(Vec2d& a, double divisor) { return a = a / divisor; }
};

}  // namespace carom
