#pragma once

// For the kernel file: the impulses of a block's contacts along their surfaces.

#include "contacts/block_lanes.hpp"
#include "response/response.hpp"

namespace carom::detail {
namespace {

/// *Held* is for worlds with rolling friction or locks, as for `respond_held`.
enum class Friction : std::uint8_t { none, plain, held };

/// What each impulse of torque does to the surface speeds.
template <Friction friction>
class Turning {
 public:
  Turning(const Block& block, Batch at)
      : of_a_(Floats(2.0F) * at(friction == Friction::held ? block.turn_a : block.share_a)),
        of_b_(Floats(2.0F) * at(friction == Friction::held ? block.turn_b : block.share_b)) {
    if constexpr (friction == Friction::held) {
      lever_a_ = lanes::divide(at(block.radius), at(block.touch));
      lever_b_ = Floats(1.0F) - lever_a_;
    }
  }

  /// The tangent impulse that stops that slip.
  [[nodiscard]] Floats to_grip(Floats slip, Floats arm) const {
    if constexpr (friction == Friction::plain) return grip(slip, arm * arm);
    return lanes::divide(slip, Floats(1.0F) + (of_a_ + of_b_) * (arm * arm));
  }
  /// The rolling impulse that gives the two the same spin.
  [[nodiscard]] Floats to_lock(Floats speed_a, Floats speed_b) const {
    return lanes::divide(
        lever_a_ * speed_a - lever_b_ * speed_b,
        of_a_ * lever_a_ * lever_a_ + of_b_ * lever_b_ * lever_b_ + Floats(1e-30F));
  }

  /// Takes a tangent impulse times its arm.
  void slide(Floats impulse, Floats& speed_a, Floats& speed_b) const {
    speed_a = speed_a + impulse * of_a_;
    speed_b = speed_b + impulse * of_b_;
  }
  void roll(Floats impulse, Floats& speed_a, Floats& speed_b) const {
    speed_a = speed_a - impulse * lever_a_ * of_a_;
    speed_b = speed_b + impulse * lever_b_ * of_b_;
  }

  /// What bodies with a fixed rotation do, against those two impulses.
  [[nodiscard]] Floats work(Floats sliding, Floats rolling, Floats speed_a, Floats speed_b) const {
    const Floats none(0.0F);
    return lanes::select(of_a_ == none, speed_a * (rolling * lever_a_ - sliding), none) -
           lanes::select(of_b_ == none, speed_b * (rolling * lever_b_ + sliding), none);
  }

 private:
  Floats of_a_;
  Floats of_b_;
  /// The rolling radius, over each one's own.
  Floats lever_a_ = Floats(0.0F);
  Floats lever_b_ = Floats(0.0F);
};

/// Applies the block's impulses of torque in full.
template <Friction friction>
void warm_up_friction(const BodyPointers& bodies, Block& block, const Meeting<Block>& now,
                      Batch at) {
  const Turning<friction> turning(block, at);
  at.set(block.applied_turn, at(block.tangent) * now.arm(at));
  now.turn(at, [&](Floats& speed_a, Floats& speed_b) {
    turning.slide(at(block.applied_turn), speed_a, speed_b);
    if constexpr (friction == Friction::held) {
      turning.roll(at(block.rolling), speed_a, speed_b);
      if (bodies.work != nullptr)
        now.add_work(at, turning.work(at(block.applied_turn), at(block.rolling), speed_a, speed_b));
    }
  });
}

/// Corrects them once, and returns the tangent impulse.
template <Friction friction>
Floats solve_friction(const BodyPointers& bodies, Block& block, const Meeting<Block>& now, Batch at,
                      Floats scale, Floats normal) {
  const Turning<friction> turning(block, at);
  now.turn(at, [&](Floats& speed_a, Floats& speed_b) {
    const Floats arm = now.arm(at);
    const Floats slip = now.sliding(at) - arm * (speed_a + speed_b);
    const Floats tangent = lanes::within(at(block.tangent) * scale + turning.to_grip(slip, arm),
                                         at(block.friction) * normal);
    turning.slide(tangent * arm - at(block.applied_turn) * scale, speed_a, speed_b);
    at.set(block.tangent, tangent);
    at.set(block.applied_turn, tangent * arm);
    if constexpr (friction == Friction::held) {
      const Floats before = at(block.rolling) * scale;
      const Floats rolling = lanes::within(before + turning.to_lock(speed_a, speed_b),
                                           at(block.rolling_friction) * normal);
      turning.roll(rolling - before, speed_a, speed_b);
      at.set(block.rolling, rolling);
      if (bodies.work != nullptr)
        now.add_work(at, turning.work(tangent * arm, rolling, speed_a, speed_b));
    }
  });
  return at(block.tangent);
}

inline Friction friction_of(const Substepping& cohort) {
  if (cohort.bodies.surface_speeds == nullptr) return Friction::none;
  return cohort.physics.is_held() ? Friction::held : Friction::plain;
}

}  // namespace
}  // namespace carom::detail
