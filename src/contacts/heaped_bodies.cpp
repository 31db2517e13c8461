#include "contacts/heaped_bodies.hpp"

#include <algorithm>

#include "platform/mix.hpp"

namespace carom::detail {
namespace {

/// A way may lead into a corner, so it changes after this many steps.
constexpr std::uint32_t steps_on_one_way = 32;
/// A burst of particles is over within this many steps. Until then, a body may keep its speed.
constexpr std::uint32_t steps_of_a_burst = 8;

/// Evenly spread over the unit disk.
Vec2 point_for(std::uint64_t seed) {
  for (std::uint64_t bits = mix(seed + 1);; bits = mix(bits)) {
    const Vec2 corner{static_cast<float>(bits & 0xffffU), static_cast<float>(bits >> 48U)};
    const Vec2 point = corner * 0x1p-15F - Vec2{1, 1};
    if (point.x * point.x + point.y * point.y <= 1) return point;
  }
}

float downward(Vec2 down, Vec2 vector) { return vector.x * down.x + vector.y * down.y; }

/// `free` is the speed at which the body would sink without it.
void set_impulse(const Substepping& cohort, float before, float free, HeapedBodies::One& one) {
  one.impulse = std::max(0.0F, free - one.sinking);
  cohort.bodies.motions[one.body].vx -= one.down.x * (one.impulse - before);
  cohort.bodies.motions[one.body].vy -= one.down.y * (one.impulse - before);
}

Vec2 velocity_of(const Substepping& cohort, std::uint32_t body) {
  return {cohort.bodies.motions[body].vx, cohort.bodies.motions[body].vy};
}

}  // namespace

void HeapedBodies::add(const Substepping& cohort, std::uint32_t body, std::uint32_t steps) {
  const Vec2 pull = cohort.pull_of(body);
  const Vec2 down = pull == Vec2{} ? pull : pull / length(pull);
  const float sinking = steps > steps_of_a_burst ? 0 : downward(down, velocity_of(cohort, body));
  all_.push_back(
      {body, point_for(std::uint64_t{steps / steps_on_one_way} << 32U | cohort.bodies.index[body]),
       down, std::max(0.0F, sinking), 0});
}

void HeapedBodies::warm_up(const Substepping& cohort) {
  for (One& one : all_) {
    const Vec2 fall = cohort.pull_of(one.body) * cohort.duration;
    set_impulse(cohort, 0, downward(one.down, velocity_of(cohort, one.body) + fall), one);
  }
}

void HeapedBodies::hold_up(const Substepping& cohort) {
  for (One& one : all_) {
    const float before = one.impulse * cohort.bodies.scale[one.body];
    set_impulse(cohort, before, downward(one.down, velocity_of(cohort, one.body)) + before, one);
  }
}

void HeapedBodies::spread(const BodyPointers& bodies, float most_radii) const {
  for (const One& one : all_) {
    const Vec2 way = one.way_out * (most_radii * bodies.starts[one.body].radius);
    bodies.motions[one.body].x += way.x;
    bodies.motions[one.body].y += way.y;
  }
}

}  // namespace carom::detail
