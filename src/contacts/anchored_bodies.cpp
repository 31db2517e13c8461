#include "contacts/anchored_bodies.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

/// An anchor's leeway, as shares of its load and of its weight. Together they are less than the
/// weight of a disk on top of the pile, so such a disk falls if it loses its support.
constexpr float of_load = 0.125F;
constexpr float of_weight = 0.5F;

void stop(const BodyPointers& bodies, std::uint32_t body) {
  bodies.motions[body] = {};
  if (bodies.surface_speeds != nullptr) bodies.surface_speeds[body] = 0;
}

}  // namespace

/// A heavy anchor gets the leeway in force of an average one, or a boulder would act as a wall.
void AnchoredBodies::add(const Substepping& cohort, std::uint32_t body, const Anchor& anchor,
                         const Census& patch) {
  const auto usual_mass = static_cast<float>(patch.mass / patch.count);
  const float share = std::min(1.0F, usual_mass / cohort.bodies.starts[body].mass);
  all_.push_back(
      {body, &anchor, share * (of_load * anchor.load + of_weight * length(cohort.pull_of(body)))});
}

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
    one.is_overloaded |= length(one.impulse / cohort.duration - one.anchor->support) > one.leeway;
  }
}

void AnchoredBodies::put_back(const BodyPointers& bodies) const {
  for (const One& one : all_) stop(bodies, one.body);
}

}  // namespace carom::detail
