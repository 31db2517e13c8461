#pragma once

#include <cmath>
#include <cstddef>

#include <carom/carom.hpp>

namespace carom::test {

/// Points every disk at the target.
inline void steer(World& world, Vec2 target, float speed) {
  const ParticleSpans all = world.particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const Vec2 way = target - Vec2{all.x[row], all.y[row]};
    const float scale = speed / std::sqrt(way.x * way.x + way.y * way.y + 1e-12F);
    all.vx[row] = way.x * scale;
    all.vy[row] = way.y * scale;
  }
}

/// How far the deepest disk is in the shape, in its radii.
inline double deepest_in(const World& world, const Shape& shape) {
  float deepest = 0;
  for (const ParticleId id : world.query(shape)) {
    const Particle one = world.get(id);
    const Contact out = contact(Circle{one.position, one.radius}, shape).value_or(Contact{});
    deepest = std::max(deepest, out.depth / one.radius);
  }
  return deepest;
}

}  // namespace carom::test
