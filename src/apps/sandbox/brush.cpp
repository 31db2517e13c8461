#include "apps/sandbox/brush.hpp"

#include <cmath>

namespace carom::sandbox {

void push_disks(Simulation& simulation, const Circle& brush) {
  // In radii of the brush and seconds of real time.
  constexpr double acceleration = 120;
  const double rate = simulation.steps_per_second();
  const auto kick = static_cast<float>(acceleration * double{brush.radius} /
                                       (rate * rate * double{simulation.dt()}));
  if (!std::isfinite(kick)) return;
  const ParticleSpans all = simulation.world().particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const Vec2 away = Vec2{all.x[row], all.y[row]} - brush.centre;
    const float square = away.x * away.x + away.y * away.y;
    if (square >= brush.radius * brush.radius || square == 0) continue;
    const Vec2 change = away * (kick / std::sqrt(square));
    all.vx[row] += change.x;
    all.vy[row] += change.y;
  }
}

void spray_disks(Simulation& simulation, const Circle& brush, detail::Random& random) {
  constexpr int tries = 4;
  World& world = simulation.world();
  const ScatterOptions& recipe = simulation.recipe();
  const Vec2 size = world.options().size;
  const auto draw = [&](Uniform range) { return random.uniform(range.min, range.max); };
  for (int done = 0; done < tries; ++done) {
    const Vec2 direction = random.direction();
    const Circle place{brush.centre + direction * (brush.radius * std::sqrt(draw({0, 1}))),
                       draw(recipe.radius)};
    const auto [x, y] = place.centre;
    const bool is_outside =
        size != Vec2{} && std::min({x, y, size.x - x, size.y - y}) < place.radius;
    if (is_outside || !world.query(place).empty() || !world.obstacles().query(place).empty())
      continue;
    Particle disk{.position = place.centre,
                  .velocity = direction * draw(recipe.speed),
                  .radius = place.radius};
    disk.mass *= draw(recipe.density);
    world.add(disk);
  }
}

}  // namespace carom::sandbox
