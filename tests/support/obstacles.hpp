#pragma once

#include <cstddef>
#include <vector>

#include <carom/carom.hpp>

namespace carom::test {

/// A segment from each corner to the next, and from the last to the first.
inline void add_loop(World& world, const std::vector<Vec2>& corners, Vec2 velocity = {}) {
  for (std::size_t at = 0; at < corners.size(); ++at) {
    world.obstacles().add(
        {.shape = Segment{corners[at], corners[(at + 1) % corners.size()]}, .velocity = velocity});
  }
}

/// A square that stands on a corner, with its corners that far from the origin.
inline void add_diamond(World& world, float size, Vec2 velocity = {}) {
  add_loop(world, {{size, 0}, {0, size}, {-size, 0}, {0, -size}}, velocity);
}

/// Grains in a funnel with pegs and a piston, a zone that senses them, and bullets of both sorts.
inline World arcade(WorldOptions options, std::uint64_t grains) {
  options.size = {200, 200};
  options.gravity = {0, -100};
  options.restitution = 0.3F;
  options.friction = 0.2F;
  options.report_hits = all_layers;
  World world(options);
  Space& obstacles = world.obstacles();
  obstacles.add({Segment{{0, 40}, {100, 10}}});
  obstacles.add({Segment{{100, 10}, {200, 40}}});
  for (int peg = 1; peg < 20; ++peg) obstacles.add({Circle{{static_cast<float>(peg) * 10, 60}, 2}});
  obstacles.add({.shape = Rect{20, 100, 10, 30}, .velocity = {60, -20}});
  obstacles.add({.shape = Rect{50, 70, 40, 20}, .sensor = true});
  const Rect region{0, 40, 200, 160};
  scatter(world, {.count = grains, .radius = {0.8F, 1.2F}, .speed = 30, .region = region});
  scatter(world, {.count = 40,
                  .radius = 0.2F,
                  .speed = 400,
                  .region = region,
                  .layer = 2,
                  .collides_with = 1,
                  .removed_on_hit = true});
  scatter(world, {.count = 20,
                  .radius = 0.2F,
                  .speed = 400,
                  .region = region,
                  .layer = 4,
                  .collides_with = 1,
                  .sensor = true});
  return world;
}

}  // namespace carom::test
