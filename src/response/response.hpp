#pragma once

// What a hit does. Both solvers get every impulse from `respond`: between disks, and at walls and
// obstacles. F is a float, a double or a batch of floats.

#include "platform/lanes.hpp"
#include "response/surfaces.hpp"

namespace carom::detail {
namespace {

/// The second of two bodies, as the first sees it.
template <class F>
struct Relative {
  F x;
  F y;
  F vx;
  F vy;
};

/// A uniform disk, so I = m r² / 2.
template <class F>
struct Body {
  F radius;
  F mass;
  F spin;
};

template <class F>
struct Coefficients {
  F restitution;
  F friction;
  /// If not, no lane has any, and spins stay as they are.
  bool has_friction;
};

/// What a body gains in velocity, and its new spin.
template <class F>
struct Kick {
  F x;
  F y;
  F spin;
};

template <class F>
struct Response {
  Kick<F> a;
  Kick<F> b;
  /// The normal impulse times the distance of the centres, over a's mass. 0 if there was none.
  F virial_per_mass;
};

/// What it takes to stop a slip at a point that lies `arm` radii from each disk's centre: an
/// impulse along the surface that changes the velocity of the centres, relative to each other, by
/// this. Each one's surface speed changes by twice `arm` times its centre's share.
template <class F>
inline F grip(F slip, F arm_squared) {
  return lanes::divide(slip, F(1.0F) + F(2.0F) * arm_squared);
}

/// For two bodies that touch, and whose centres differ.
///
/// The normal impulse turns their approach into `restitution` times as fast a parting. Bodies that
/// already part get none. The tangent impulse is Coulomb's. It at most stops the slip, and so never
/// adds energy. It acts on both at one point, even if they overlap, and so keeps angular momentum.
template <class F>
inline Response<F> respond(const Relative<F>& other, const Body<F>& a, const Body<F>& b,
                           const Coefficients<F>& surface) {
  const auto [x, y, vx, vy] = other;
  // A rounding error that repeats at every hit makes the energy drift, so none may. The normal is
  // not normalised. The sum of two fixed masses would always round the same way, and so would the
  // square of an offset, which has few digits: both are first scaled by digits that differ from hit
  // to hit.
  const F approach = lanes::max(F(0.0F), -(x * vx + y * vy));
  const F digits = lanes::significand(approach);
  const F dither = lanes::divide(digits * digits, lanes::max(a.mass, b.mass));
  const F weight_a = a.mass * dither;
  const F weight_b = b.mass * dither;
  const F weight = weight_a + weight_b;
  const F scale =
      lanes::divide(approach + surface.restitution * approach, x * weight * x + y * weight * y);
  // Changes of velocity, in multiples of the offset.
  const F normal_a = scale * weight_b;
  const F normal_b = scale * weight_a;
  const F square = x * x + y * y;
  Response<F> response{{-normal_a * x, -normal_a * y, a.spin},
                       {normal_b * x, normal_b * y, b.spin},
                       normal_a * square};
  if (!surface.has_friction) return response;

  const F radii = a.radius + b.radius;
  const F arm = lanes::divide(square, radii);
  const F surface_speeds = a.spin * a.radius + b.spin * b.radius;
  const F slip = lanes::divide((x * vy - y * vx) - surface_speeds * arm, square);
  const F tangent = lanes::within(grip(slip, lanes::divide(arm, radii)),
                                  surface.friction * (normal_a + normal_b));
  const auto add = [&](Kick<F>& kick, F share, F sign, F radius) {
    const F own = tangent * lanes::divide(share, a.mass + b.mass);
    kick = {kick.x - sign * own * other.y, kick.y + sign * own * other.x,
            kick.spin + lanes::divide(own * (F(2.0F) * arm), radius)};
  };
  add(response.a, b.mass, F(1.0F), a.radius);
  add(response.b, a.mass, F(-1.0F), b.radius);
  return response;
}

/// `surface(lane)` in each lane. It is asked only once if the materials can make no difference.
template <class F, class At>
inline Coefficients<F> coefficients(const Surfaces& surfaces, bool may_differ, const At& surface) {
  if (!may_differ || surfaces.unlisted == 0) {
    const Surface all = surface(0U);
    return {F(all.restitution), F(all.friction), surfaces.has_friction};
  }
  return {lanes::collect<F>([&](std::uint32_t lane) { return surface(lane).restitution; }),
          lanes::collect<F>([&](std::uint32_t lane) { return surface(lane).friction; }),
          surfaces.has_friction};
}

}  // namespace
}  // namespace carom::detail
