#pragma once

#include <vector>

#include <carom/carom.hpp>

#include "platform/random.hpp"

namespace carom::test {

/// A random scene of flying disks, with some of all that the event loop knows: walls and periodic
/// edges, gravity, friction, pegs, giants, bullets, layers, sensors and removal on a hit. A disk
/// has about one hit in `medley_dt`.
inline constexpr float medley_dt = 0.125F;

inline World medley(std::uint64_t seed, std::uint64_t count, bool is_elastic = false) {
  detail::Random random(seed);
  const auto now_and_then = [&] { return random.uniform(0, 1) < 0.5F; };
  const auto boundary = [&] { return now_and_then() ? Boundary::walls : Boundary::periodic; };
  const float side = 3.2F * std::sqrt(static_cast<float>(count));
  World world({.size = {side, side},
               .boundary = {boundary(), boundary()},
               .gravity = now_and_then() ? Vec2{1, -5} : Vec2{},
               .restitution = is_elastic || now_and_then() ? 1 : 0.9F,
               .friction = is_elastic || now_and_then() ? 0 : 0.3F,
               .report_hits = now_and_then() ? all_layers : 0,
               .report_sensors = now_and_then() ? all_layers : 0});
  for (const float x : {0.25F, 0.75F}) {
    const Vec2 velocity = is_elastic || now_and_then() ? Vec2{} : random.direction();
    world.obstacles().add(
        {.shape = Circle{Vec2{x, random.uniform(0.3F, 0.7F)} * side, 2}, .velocity = velocity});
  }
  const auto some = [&](ScatterOptions options) {
    options.seed = seed * 100 + world.size();
    scatter(world, options);
  };
  if (now_and_then()) some({.count = 1 + count / 1000, .radius = 4, .speed = 5});
  some({.count = count, .radius = {0.6F, 1.2F}, .speed = {5, 20}, .density = {1, 5}});
  if (now_and_then()) some({.count = count / 50, .radius = 0.2F, .speed = 80, .mass = 1});
  if (now_and_then()) {
    some({.count = count / 10, .radius = 0.5F, .speed = 10, .layer = 2, .collides_with = ~2U});
    some({.count = count / 50, .radius = 0.5F, .speed = 10, .sensor = true});
  }
  if (!is_elastic && now_and_then()) {
    some({.count = count / 20, .radius = 0.3F, .speed = 30, .removed_on_hit = true});
  }
  return world;
}

}  // namespace carom::test
