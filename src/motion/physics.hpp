#pragma once

#include <carom/world.hpp>

#include "response/surfaces.hpp"

namespace carom::detail {

class Kinds;
class ThermalWalls;

struct Axis {
  Boundary boundary = Boundary::open;
  float extent = 0;
  float gravity = 0;
  /// The extent if the axis is periodic, and otherwise 0.
  float period = 0;
  /// For the sums of the part at hand: see dither.hpp.
  float dither = 0;
};

/// What the solvers need of a world's options, with the defaults filled in.
struct Physics {
  Axis x;
  Axis y;
  Surfaces surfaces;
  /// Drag is folded into a change of time: see `Drag`. In the solvers' time, rates are `pace` times
  /// as high as in true time, and forces `force_gain` times.
  float drag = 0;
  float pace = 1;
  float force_gain = 1;
  /// Null if no disk is pinned, and none has a fixed rotation.
  const Kinds* locks = nullptr;
  /// Whether disks may differ in how they fall, slow down, give way or grow: see forcing.hpp.
  bool is_varied = false;
  /// Whether the world's drag acts on constrained disks as a force. As a change of time, it would
  /// slow down what they rest on.
  bool has_true_drag = false;
  /// Null if no wall or obstacle has a temperature.
  ThermalWalls* thermal = nullptr;
  /// `WorldOptions::max_pressure`, or 0.
  float max_pressure = 0;

  [[nodiscard]] Vec2 period() const { return {x.period, y.period}; }
  [[nodiscard]] Vec2 gravity() const { return {x.gravity, y.gravity}; }
  [[nodiscard]] double area() const { return double{x.extent} * double{y.extent}; }
  /// The true impulse of a contact or a link, over that in the solvers' time.
  [[nodiscard]] double impulse_scale() const { return double{pace} / double{force_gain}; }
  /// Whether impulses need their general form: see `respond_held`.
  [[nodiscard]] bool is_held() const { return locks != nullptr || surfaces.has_rolling_friction; }
};

/// An approach slower than this share of the two speeds is their rounding error, and no motion.
inline constexpr float speed_rounding = 0x1p-22F;

/// For the way and the speed that a pull adds in a step. It leaves float32 room to add them up.
inline constexpr float farthest_fall = 1e30F;

/// Whether a disk may have lasting contacts in a part of that duration. A faster one is left to the
/// event loop, which follows whatever it hits to any distance.
inline bool is_slow_enough(Vec2 velocity, float radius, float duration) {
  constexpr float most_radii = 8;
  const Vec2 way = velocity * (duration / radius);
  return way.x * way.x + way.y * way.y <= most_radii * most_radii;
}

/// What some impulses added up to.
struct ImpulseSum {
  std::uint64_t count = 0;
  double virial = 0;
};

/// The surfaces can be left out where only the box matters.
inline Physics physics_of(const WorldOptions& options, const Surfaces& surfaces = {}) {
  const Boundaries boundary = options.size == Vec2{} ? Boundary::open : options.boundary;
  const auto axis = [](Boundary kind, float extent, float gravity) {
    return Axis{kind, extent, gravity, kind == Boundary::periodic ? extent : 0};
  };
  return {.x = axis(boundary.x, options.size.x, options.gravity.x),
          .y = axis(boundary.y, options.size.y, options.gravity.y),
          .surfaces = surfaces,
          .drag = options.drag,
          .max_pressure = options.max_pressure.value_or(0)};
}

/// 0 along an axis that is not periodic.
inline Vec2 period_of(const WorldOptions& options) { return physics_of(options).period(); }

}  // namespace carom::detail
