#pragma once

#include <cstdint>

#include <carom/io.hpp>
#include <carom/scatter.hpp>

namespace carom::common {

/// Random disks in a box of 1200 by 800: what a program runs if it is given no scene.
inline Scene gas(std::uint64_t count, float restitution) {
  Scene scene{.world = World({.size = {1200, 800}, .restitution = restitution}), .dt = 1.0F / 120};
  scatter(scene.world, {.count = count, .radius = {2, 5}, .speed = {100, 200}, .density = {1, 20}});
  return scene;
}

}  // namespace carom::common
