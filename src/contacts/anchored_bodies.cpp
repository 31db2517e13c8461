#include "contacts/anchored_bodies.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

/// An anchor keeps no more force from the sleepers behind it than this share of its load, plus its
/// own weight.
constexpr float most_unbalance = 0.125F;

void stop(const BodyPointers& bodies, std::uint32_t body) {
  bodies.motions[body] = {};
  if (bodies.surface_speeds != nullptr) bodies.surface_speeds[body] = 0;
}

}  // namespace

void AnchoredBodies::warm_up(const Substepping& cohort) {
  for (One& one : all_) {
    Motion& motion = cohort.bodies.motions[one.body];
    const Vec2 fall = cohort.pull_of(one.body) * cohort.duration;
    one.impulse = -fall - Vec2{motion.vx, motion.vy};
    stop(cohort.bodies, one.body);
    motion.vx = -fall.x;
    motion.vy = -fall.y;
  }
}

void AnchoredBodies::hold(const Substepping& cohort) {
  for (One& one : all_) {
    const Motion& motion = cohort.bodies.motions[one.body];
    one.impulse = one.impulse * cohort.bodies.scale[one.body] - Vec2{motion.vx, motion.vy};
    stop(cohort.bodies, one.body);
    const float most = most_unbalance * one.anchor->load + length(cohort.pull_of(one.body));
    one.is_overloaded |= length(one.impulse / cohort.duration - one.anchor->support) > most;
  }
}

void AnchoredBodies::put_back(const BodyPointers& bodies) const {
  for (const One& one : all_) stop(bodies, one.body);
}

}  // namespace carom::detail
