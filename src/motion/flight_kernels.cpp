// Compiled once for each instruction set: see platform/lanes.hpp.

#include "motion/flight_kernels.hpp"

#include "motion/box_lanes.hpp"
#include "motion/dither.hpp"
#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::load;

/// Beyond this many radii from the origin, float32 positions are a thousandth of a radius apart.
constexpr float coarse_radii = 0x1p14F;

/// A speed that decayed into the denormal numbers would slow every later step down.
constexpr float least_speed = 1e-30F;

/// Exact for a constant acceleration.
template <class F>
F flown(const Axis& axis, float dt, F position, F velocity) {
  return dithered_sum(position, (velocity + F(axis.gravity * dt / 2)) * F(dt), axis.dither);
}

CAROM_FLATTEN void predict(const Axis& shared_axis, float dt, const float* position,
                           const float* velocity, const float* radius, std::uint32_t count,
                           float* predicted) {
  const Axis axis = shared_axis;
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const F speed = load<F>(velocity + row);
    const F free = flown(axis, dt, load<F>(position + row), speed);
    const F nan_unless_finite = (speed + F(axis.gravity * dt)) * F(0.0F);
    lanes::store(predicted + row, confined(axis, free, load<F>(radius + row)) + nan_unless_finite);
  });
}

CAROM_FLATTEN std::uint32_t fly(const Axis& shared_axis, float dt, float* position, float* velocity,
                                const float* radius, std::uint32_t count, Overshoot* overshoots) {
  const Axis axis = shared_axis;
  std::uint32_t found = 0;
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const F speed = load<F>(velocity + row);
    const F free = flown(axis, dt, load<F>(position + row), speed);
    const F inside = confined(axis, free, load<F>(radius + row));
    lanes::store(position + row, inside);
    if (axis.gravity != 0) {
      lanes::store(velocity + row, dithered_sum(speed, F(axis.gravity * dt), axis.dither));
    }

    const std::uint32_t beyond = lanes::bits(free != inside);
    if (beyond == 0) return;
    float ends[lanes::width];
    lanes::store(ends, free);
    lanes::for_each_bit(
        beyond, [&](std::uint32_t lane) { overshoots[found++] = {row + lane, ends[lane]}; });
  });
  return found;
}

CAROM_FLATTEN void scale(float* speeds, std::uint32_t count, float whole, float rest,
                         float dither) {
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const F stored = load<F>(speeds + row);
    const F speed = lanes::select(lanes::abs(stored) < F(least_speed), F(0.0F), stored);
    lanes::store(speeds + row, dithered_sum(speed * F(whole), speed * F(rest), dither));
  });
}

CAROM_FLATTEN std::uint32_t count_coarse(const float* x, const float* y, const float* radius,
                                         std::uint32_t count) {
  std::uint32_t coarse = 0;
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const F distance = lanes::max(lanes::abs(load<F>(x + row)), lanes::abs(load<F>(y + row)));
    const std::uint32_t far = lanes::bits(distance > load<F>(radius + row) * F(coarse_radii));
    if (far != 0) coarse += lanes::count_bits(far);
  });
  return coarse;
}

CAROM_FLATTEN float fastest(const float* vx, const float* vy, const float* radius,
                            std::uint32_t count, float fixed, float per_radius) {
  lanes::Floats most(0.0F);
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const F allowed = F(fixed) + F(per_radius) * load<F>(radius + row);
    const F x = lanes::divide(load<F>(vx + row), allowed);
    const F y = lanes::divide(load<F>(vy + row), allowed);
    most = lanes::max(most, lanes::Floats(x * x + y * y));
  });
  return lanes::square_root(lanes::fold(most, lanes::max<float>));
}

constexpr FlightKernels table{lanes::level, predict, fly, scale, count_coarse, fastest};

}  // namespace

template <>
const FlightKernels& compiled_kernels<FlightKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
