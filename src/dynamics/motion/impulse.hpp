#pragma once

// The formulas of a hit. F is one float or a batch of them.

#include "dynamics/disks/columns.hpp"
#include "dynamics/surfaces.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// When two disks first touch.
template <class F>
struct Touch {
  /// These mean something only if `approach` and `discriminant` are positive. Disks that overlap
  /// touch at once.
  F time;
  F speed;
  /// The speed of approach now, times the distance.
  F approach;
  F discriminant;
};

/// The smaller root of |offset + velocity t| = 1, in the forms that cancel no digits.
template <class F>
inline Touch<F> first_touch(F x, F y, F vx, F vy) {
  const F approach = -(x * vx + y * vy);
  const F miss = x * vy - y * vx;
  const F discriminant = (vx * vx + vy * vy) - miss * miss;
  const F gap = lanes::max(F(0.0F), (x * x + y * y) - F(1.0F));
  const F root = lanes::square_root(lanes::abs(discriminant));
  return {lanes::divide(gap, approach + root), root, approach, discriminant};
}

/// An impulse along the line between two centres.
template <class F>
struct Impulse {
  /// The disks' velocities change by `-on_a * offset` and `on_b * offset`.
  F on_a;
  F on_b;
  /// The impulse times the distance of the centres, over a's mass. 0 if there was none.
  F virial_per_mass;
};

/// The impulse that turns an approach along the normal into `restitution` times as fast a parting.
/// Disks that already part get none. The offset (x, y), which is not 0, and the velocity (vx, vy)
/// are b's less a's.
///
/// A rounding error that repeats at every hit makes the energy drift, so none may. The normal is
/// not normalised. The sum of two fixed masses would always round the same way, and so would the
/// square of an offset, which has few digits: both are first scaled by digits that differ from hit
/// to hit.
template <class F>
inline Impulse<F> normal_impulse(F x, F y, F vx, F vy, F mass_a, F mass_b, F restitution) {
  const F approach = lanes::max(F(0.0F), -(x * vx + y * vy));
  const F reversal = approach + restitution * approach;
  const F digits = lanes::significand(approach);
  const F dither = lanes::divide(digits * digits, lanes::max(mass_a, mass_b));
  const F weight_a = mass_a * dither;
  const F weight_b = mass_b * dither;
  const F weight = weight_a + weight_b;
  const F scale = lanes::divide(reversal, x * weight * x + y * weight * y);
  return {scale * weight_b, scale * weight_a, scale * weight_b * (x * x + y * y)};
}

/// What it takes to stop a slip at a point that lies `arm` radii from each disk's centre: an
/// impulse along the surface that changes the velocity of the centres, relative to each other, by
/// this. That of each rim changes by twice `arm` times its centre's share, as I = m r² / 2.
template <class F>
inline F grip(F slip, F arm_squared) {
  return lanes::divide(slip, F(1.0F) + F(2.0F) * arm_squared);
}

/// What friction needs to know of a disk.
template <class F>
struct Wheel {
  F radius;
  F mass;
  F spin;
};

/// An impulse at right angles to the line between two centres.
template <class F>
struct Rub {
  /// The disks' velocities change by `on_a * (-y, x)` and `-on_b * (-y, x)`, for the offset (x, y).
  F on_a;
  F on_b;
  F spin_a;
  F spin_b;
};

/// Coulomb friction, for a hit that had that normal impulse. It at most stops the slip, and so
/// never adds energy. It acts on both disks at one point, even if they overlap, and so keeps
/// angular momentum.
template <class F>
inline Rub<F> friction_impulse(F x, F y, F vx, F vy, const Wheel<F>& a, const Wheel<F>& b,
                               const Impulse<F>& normal, F friction) {
  const F reach = a.radius + b.radius;
  const F square = x * x + y * y;
  const F arm_length = lanes::divide(square, reach);
  const F rims = a.spin * a.radius + b.spin * b.radius;
  const F slip = lanes::divide((x * vy - y * vx) - rims * arm_length, square);
  const F rub = lanes::within(grip(slip, lanes::divide(arm_length, reach)),
                              friction * (normal.on_a + normal.on_b));
  const F on_a = rub * lanes::divide(b.mass, a.mass + b.mass);
  const F on_b = rub * lanes::divide(a.mass, a.mass + b.mass);
  const F turn = F(2.0F) * arm_length;
  return {on_a, on_b, a.spin + lanes::divide(on_a * turn, a.radius),
          b.spin + lanes::divide(on_b * turn, b.radius)};
}

/// The same for the pairs `rows(lane)`, whose spins it updates in their column. A `Disk` has a
/// radius and a mass.
template <class F, class Disk, class Rows>
inline Rub<F> rub_rows(F x, F y, F vx, F vy, const Disk& a, const Disk& b, const Impulse<F>& normal,
                       F friction, const DiskPointers& disks, const Rows& rows) {
  const auto spin_a = [&](std::uint32_t lane) -> float& { return disks.spin[rows(lane).a]; };
  const auto spin_b = [&](std::uint32_t lane) -> float& { return disks.spin[rows(lane).b]; };
  const Rub<F> rub =
      friction_impulse<F>(x, y, vx, vy, {a.radius, a.mass, lanes::collect<F>(spin_a)},
                          {b.radius, b.mass, lanes::collect<F>(spin_b)}, normal, friction);
  lanes::hand_out(rub.spin_a, spin_a);
  lanes::hand_out(rub.spin_b, spin_b);
  return rub;
}

/// The same at a wall or an obstacle, whose normal impulse changed the disk's velocity by `push`.
/// `velocity` is relative to it. Changes the spin, and returns the change of velocity.
inline Vec2 friction_at_wall(Vec2 push, Vec2 velocity, float radius, float friction, float& spin) {
  const auto size = static_cast<float>(
      __builtin_sqrt(double{push.x} * double{push.x} + double{push.y} * double{push.y}));
  if (size == 0) return {};
  const Vec2 along{-push.y / size, push.x / size};
  const float slip = velocity.x * along.x + velocity.y * along.y - spin * radius;
  const float rub = lanes::within(grip(slip, 1.0F), friction * size);
  spin += 2 * rub / radius;
  return {-rub * along.x, -rub * along.y};
}

template <class F>
struct SurfaceLanes {
  F restitution;
  F friction;
};

/// `surface(lane)` in each lane. It is asked only once if the materials can make no difference.
template <class F, class At>
inline SurfaceLanes<F> surface_lanes(const Surfaces& surfaces, bool may_differ, const At& surface) {
  if (!may_differ || surfaces.unlisted == 0) {
    const Surface all = surface(0U);
    return {F(all.restitution), F(all.friction)};
  }
  return {lanes::collect<F>([&](std::uint32_t lane) { return surface(lane).restitution; }),
          lanes::collect<F>([&](std::uint32_t lane) { return surface(lane).friction; })};
}

/// `rows(lane)` is that lane's pair.
template <class F, class Rows>
inline SurfaceLanes<F> surfaces_between(const Surfaces& surfaces, const DiskPointers& disks,
                                        const Rows& rows) {
  return surface_lanes<F>(surfaces, disks.material != nullptr, [&](std::uint32_t lane) {
    return surfaces.between(disks.material_of(rows(lane).a), disks.material_of(rows(lane).b));
  });
}

}  // namespace
}  // namespace carom::detail
