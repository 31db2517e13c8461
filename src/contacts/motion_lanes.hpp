#pragma once

// For the kernel file: the kick that starts a substep, and the drift that ends it.

#include "contacts/kernels.hpp"
#include "motion/decay.hpp"
#include "platform/quads.hpp"

namespace carom::detail {
namespace {

/// Calls `visit(body, x, y, vx, vy)` with the motions of whole batches, and then of single bodies.
template <bool changes_them, class Visit>
void for_each_motion(Motion* motions, Range bodies, const Visit& visit) {
  std::uint32_t body = bodies.begin;
  for (; body + lanes::width <= bodies.end; body += lanes::width) {
    const auto at = [own = motions + body](std::uint32_t lane) { return &own[lane].x; };
    lanes::Quad motion = lanes::load_quads(at);
    visit(body, motion.first, motion.second, motion.third, motion.fourth);
    if constexpr (changes_them) lanes::store_quads(at, motion);
  }
  for (; body < bodies.end; ++body) {
    Motion& motion = motions[body];
    visit(body, motion.x, motion.y, motion.vx, motion.vy);
  }
}

/// Drag goes by the speed at the next kick. Those of the last two drifts tell that to second order.
template <class F>
F speed_ahead(F speed, float* last) {
  const F ahead = speed + (speed - lanes::load<F>(last)) * F(0.5F);
  lanes::store(last, speed);
  return without_denormals(ahead);
}

template <bool is_varied>
void kick_bodies(const Substepping& cohort, Range range) {
  using lanes::load;
  const BodyPointers bodies = cohort.bodies;
  const Vec2 fall{cohort.physics.x.gravity * cohort.duration,
                  cohort.physics.y.gravity * cohort.duration};
  for_each_motion<true>(
      bodies.motions, range, [&]<class F>(std::uint32_t body, F& /*x*/, F& /*y*/, F& vx, F& vy) {
        const F scale = load<F>(bodies.scale + body);
        const auto kicked = [&](F free, float* carry) {
          const F last = load<F>(carry + body);
          lanes::store(carry + body, free);
          return free + last * scale;
        };
        vx = kicked(vx + (is_varied ? load<F>(bodies.fall_x + body) : F(fall.x)), bodies.carry_x);
        vy = kicked(vy + (is_varied ? load<F>(bodies.fall_y + body) : F(fall.y)), bodies.carry_y);
        if constexpr (is_varied) lanes::store(bodies.work + body, F(0.0F));
        if (bodies.surface_speeds == nullptr) return;
        F speed = load<F>(bodies.surface_speeds + body);
        if (is_varied && bodies.slowing != nullptr)
          speed = speed - load<F>(bodies.spin_slowing + body) *
                              speed_ahead(speed, bodies.last_surface_speed + body);
        lanes::store(bodies.surface_speeds + body, kicked(speed, bodies.carry_surface));
      });
}

/// From what the bodies carry, and the kick that their pulls are about to give.
template <bool is_varied, class F>
void store_terms(const BodyPointers& bodies, std::uint32_t body, F vx, F vy, F fall_x, F fall_y,
                 WarmStartTerms terms, std::uint32_t place) {
  using lanes::load;
  const F by_x = load<F>(bodies.carry_x + body);
  const F by_y = load<F>(bodies.carry_y + body);
  const F weight = load<F>(bodies.weight + body);
  F along = by_x * (vx + fall_x) + by_y * (vy + fall_y);
  F square = by_x * by_x + by_y * by_y;
  if (bodies.surface_speeds != nullptr) {
    const F by_turn = load<F>(bodies.carry_surface + body);
    along = along + by_turn * load<F>(bodies.surface_speeds + body) * F(0.5F);
    square = square + by_turn * by_turn * F(0.5F);
  }
  if constexpr (is_varied) {
    along = along - load<F>(bodies.work + body);
    lanes::store(terms.bearing + place, -(by_x * fall_x + by_y * fall_y) * weight);
    lanes::store(terms.pulls + place, (fall_x * fall_x + fall_y * fall_y) * weight);
  }
  lanes::store(terms.along + place, along * weight);
  lanes::store(terms.square + place, square * weight);
}

template <bool is_varied>
void drift_bodies(const Substepping& cohort, Range range, float time, WarmStartTerms terms) {
  using lanes::load;
  const BodyPointers bodies = cohort.bodies;
  const Vec2 fall{cohort.physics.x.gravity * cohort.duration,
                  cohort.physics.y.gravity * cohort.duration};
  for_each_motion<true>(
      bodies.motions, range, [&]<class F>(std::uint32_t body, F& x, F& y, F& vx, F& vy) {
        const auto keep_change = [&](F speed, float* carry) {
          lanes::store(carry + body, speed - load<F>(carry + body));
        };
        x = x + vx * F(time);
        y = y + vy * F(time);
        keep_change(vx, bodies.carry_x);
        keep_change(vy, bodies.carry_y);
        if (bodies.surface_speeds != nullptr)
          keep_change(load<F>(bodies.surface_speeds + body), bodies.carry_surface);

        const auto next_fall = [&](F speed, float* falls, const DragColumns& drag) {
          if (bodies.slowing == nullptr) return load<F>(falls + body);
          const F next =
              load<F>(drag.bare_fall + body) -
              load<F>(bodies.slowing + body) * speed_ahead(speed, drag.last_speed + body);
          lanes::store(falls + body, next);
          return next;
        };
        store_terms<is_varied>(bodies, body, vx, vy,
                               is_varied ? next_fall(vx, bodies.fall_x, bodies.drag_x) : F(fall.x),
                               is_varied ? next_fall(vy, bodies.fall_y, bodies.drag_y) : F(fall.y),
                               terms, body - range.begin);
      });
}

}  // namespace
}  // namespace carom::detail
