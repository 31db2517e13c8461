#pragma once

#include <array>
#include <cstdint>

#include <carom/carom.hpp>

namespace carom::test {

inline Mask letter_l() {
  constexpr std::array<std::uint8_t, 18> alpha{255, 0,   0,   0,   0,   0,   0,   0,   0,
                                               255, 255, 255, 255, 255, 255, 255, 255, 255};
  return Mask::from_alpha(alpha, 9, 2);
}

/// A small world with some of all that a snapshot holds. tests/io/version1.carom was made from it.
///
/// Disks 0 to 2 rest in a stack, in a sensor. Disk 3 has crossed the periodic edge, 4 was removed,
/// and 5 was used up by a hit. Obstacle 2 was removed, and 1 is about to be carried.
inline World keepsake() {
  World world({.size = {40, 20},
               .boundary = {Boundary::periodic, Boundary::walls},
               .gravity = {0, -10},
               .restitution = 0.25F,
               .friction = 0.5F,
               .material_pairs = {{.between = {0, 1}, .friction = 0.75F}},
               .material_names = {"", "rubber"},
               .report_hits = 2});
  for (const float y : {1.0F, 3.0F, 5.0F}) world.add({.position = {10, y}, .radius = 1, .mass = 2});
  world.add({.position = {39, 19}, .velocity = {4, 0}, .radius = 0.5F, .spin = 3, .material = 1});
  const ParticleId removed = world.add({.position = {20, 10}, .radius = 1});
  world.add({.position = {30, 5.45F}, .radius = 0.5F, .layer = 2, .removed_on_hit = true});

  Space& obstacles = world.obstacles();
  obstacles.add({.shape = Rect{8, 0, 4, 3}, .sensor = true});
  const ColliderId paddle = obstacles.add({.shape = Circle{{20, 15}, 1}, .material = 1});
  const ColliderId gone = obstacles.add({Vec2{1, 1}});
  obstacles.add({.shape = Segment{{14, 8}, {16, 8}}, .one_way = {0, 1}, .velocity = {1, 0}});
  const Mask mask = letter_l();
  for (const float x : {22.0F, 25.0F}) {
    obstacles.add({.shape = PlacedMask{mask, {x, 17}, 0.25F}, .sensor = true});
  }
  for (int step = 0; step < 64; ++step) world.step(1.0F / 64);
  world.remove(removed);
  obstacles.remove(gone);
  obstacles.move_by(paddle, {0.5F, 0});
  return world;
}

}  // namespace carom::test
