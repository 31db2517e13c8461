#pragma once

// Sums that lose nothing over time. A short step changes a position or a velocity by less than
// float32 resolves, and rounding to the nearest would drop that change every time. So each step
// shifts the point at which sums round up. The shifts are spread evenly, so a change of a tenth of
// the last place is taken, whole, in one step of ten. That needs no memory of what was left over.

#include <cmath>
#include <cstdint>
#include <numbers>

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// The shift for that part of that step, from -1/2 to 1/2. Multiples of the golden ratio are the
/// most even sequence: n steps are off by about log n last places.
inline float dither_of(std::uint64_t step, std::uint32_t part = 0) {
  constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
  constexpr std::uint64_t root_of_two = 0x6a09'e667'f3bc'c909;
  const auto turn = static_cast<std::int64_t>(step * golden_ratio + part * root_of_two);
  return static_cast<float>(turn >> 40) * 0x1p-24F;
}

/// A sum that is exact stays so, and the opposite change and dither undo any other. F is one float
/// or a batch of them.
template <class F>
inline F dithered_sum(F value, F change, float dither) {
  const F sum = value + change;
  const F lost = change - (sum - value);
  const F shift = lanes::leading_bit(sum) * F(dither * 0x1p-23F);
  return lanes::select(lanes::abs(lost) > F(0.0F), sum + (lost + shift), sum);
}

/// Within a turn of 0. Short steps add up, as they do for a position.
inline float advanced_angle(float angle, double change, float dither) {
  constexpr double turn = 2 * std::numbers::pi;
  const double sum = double{angle} + change;
  if (std::abs(sum) <= turn) return dithered_sum(angle, static_cast<float>(change), dither);
  return static_cast<float>(std::fmod(sum, turn));
}

}  // namespace
}  // namespace carom::detail
