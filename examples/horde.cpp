// A horde chases a player, who walks along a wall and shoots at whoever is nearest.

#include <cmath>
#include <iostream>
#include <vector>

#include <carom/carom.hpp>

namespace {

constexpr carom::Layers scenery = 1, hero = 2, horde = 4, bullets = 8;

carom::Vec2 toward(carom::Vec2 from, carom::Vec2 to, float speed) {
  return carom::normalized(to - from) * speed;
}

}  // namespace

int main() {
  constexpr float dt = 1.0F / 60;
  constexpr float drag = 8;
  carom::World world({.size = {2000, 2000}, .report_hits = bullets});
  carom::Space& level = world.obstacles();
  level.add({.shape = carom::Rect{900, 1040, 400, 20}, .layer = scenery});
  const carom::ColliderId player =
      level.add({.shape = carom::Circle{{1000, 1000}, 10}, .layer = hero});

  carom::scatter(world, {.count = 2000,
                         .radius = 5,
                         .region = carom::Rect{600, 600, 800, 800},
                         .layer = horde,
                         .drag = drag});
  std::vector<int> health(world.size(), 2);  // By index.

  int slain = 0;
  for (int frame = 0; frame < 300; ++frame) {
    const carom::Vec2 here = level.move_and_slide(player, carom::Vec2{40, 30} * dt).position;

    const auto all = world.particles();
    for (std::size_t row = 0; row < all.size(); ++row) {
      if (all.layer[row] != horde) continue;
      // Against its drag, this force gives a speed of 30.
      const carom::Vec2 chase = toward({all.x[row], all.y[row]}, here, 30) * (drag * all.mass[row]);
      all.fx[row] = chase.x;
      all.fy[row] = chase.y;
    }
    if (const auto target = world.nearest(here, horde)) {
      world.add({.position = here,
                 .velocity = toward(here, world.get(*target).position, 3000),
                 .radius = 1,
                 .layer = bullets,
                 .collides_with = horde | scenery,
                 .removed_on_hit = true});
    }

    world.step(dt);

    for (const carom::HitEvent& hit : world.events().hits) {
      if (hit.second.layer == horde && --health[hit.second.particle.index] == 0) {
        world.remove(hit.second.particle);
        ++slain;
      }
    }
  }
  const carom::Vec2 end = position_of(level.get(player).shape);
  std::cout << "slew " << slain << ", and stands at " << std::round(end.x) << ", "
            << std::round(end.y) << '\n';
}
