#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include <carom/vec2.hpp>

#include "platform/buffer.hpp"
#include "platform/fail.hpp"
#include "platform/function_ref.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// One circle.
struct Ball {
  float x;
  float y;
  float radius;
};

/// Columns of circles, from `Buffer`s: kernels read into their padding.
struct Circles {
  const float* x = nullptr;
  const float* y = nullptr;
  const float* radius = nullptr;

  [[nodiscard]] Ball at(std::size_t row) const { return {x[row], y[row], radius[row]}; }
  [[nodiscard]] Circles from(std::size_t row) const { return {x + row, y + row, radius + row}; }
};

/// Columns of circles, and their memory.
struct CircleColumns {
  Buffer<float> x;
  Buffer<float> y;
  Buffer<float> radius;

  [[nodiscard]] Circles view() const { return {x.data(), y.data(), radius.data()}; }
  void resize(std::size_t rows) {
    x.resize(rows);
    y.resize(rows);
    radius.resize(rows);
  }
  void set(std::size_t row, Ball ball) {
    x[row] = ball.x;
    y[row] = ball.y;
    radius[row] = ball.radius;
  }
};

/// A few circles on the stack, on their way into the grid.
struct CircleBlock {
  static constexpr std::uint32_t capacity = 256;
  alignas(64) float x[capacity];
  alignas(64) float y[capacity];
  alignas(64) float radius[capacity];

  /// From its start, with `circle_of(n)` for each n of the range.
  template <class CircleOf>
  void fill(Range range, const CircleOf& circle_of) {
    for (std::size_t at = 0; at < range.size(); ++at) {
      const Ball ball = circle_of(range.begin + at);
      x[at] = ball.x;
      y[at] = ball.y;
      radius[at] = ball.radius;
    }
  }
};

/// Fills the block, from its start, with the circles of those rows. The grid pulls circles this
/// way so that ones which are computed, such as where a disk is going, never pass through memory.
using CircleSource = FunctionRef<void(Range rows, CircleBlock& block)>;

/// Within these, a squared radius stays far from both ends of float32's range.
inline constexpr float smallest_radius = 1e-12F;
inline constexpr float largest_radius = 1e12F;

inline bool is_finite(Vec2 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y); }

inline bool is_usable_radius(float radius) {
  return radius >= smallest_radius && radius <= largest_radius;
}

inline std::string radius_fault(float radius) {
  return join("radius is ", radius, ", but must be positive, from 1e-12 to 1e12");
}

}  // namespace carom::detail
