#pragma once

// Chooses the grid's cells from a sample of the circles.

#include <cstdint>

#include "grid/circles.hpp"
#include "grid/lattice.hpp"
#include "grid/layer_classes.hpp"

namespace carom::detail {

/// The circles that most are like. They are binned by the SIMD kernel, in the first pass.
struct CommonCircles {
  std::uint8_t layer_class = 0;
  /// Radii above the first and up to the second are common.
  float min_radius = 0;
  float max_radius = 0;
  Lattice lattice;
};

struct SurveyHints {
  /// The `max_radius` of an earlier survey of much the same circles, or 0.
  float last_radius = 0;
  /// Cells fit circles that are this many times as large as nearly all are now.
  float headroom = 1;
};

/// Chooses them from a sample of the rows. A poor sample costs time, never a pair.
CommonCircles survey(std::uint32_t count, CircleSource source, const LayerClasses& classes,
                     SurveyHints hints);

/// Other radii fall into levels, each four times as large as the last.
inline constexpr std::uint32_t size_levels = 16;

/// Below `size_levels`. The first and the last level are open-ended.
std::uint32_t size_level(const CommonCircles& common, float radius);

/// Whether the grid can take a circle.
inline bool is_binnable(float x, float y, float radius) {
  return is_finite({x, y}) && radius >= smallest_radius && std::isfinite(radius);
}

}  // namespace carom::detail
