#pragma once

#include <cmath>
#include <cstdint>

#include <carom/carom.hpp>

namespace carom::test {

inline constexpr float gas_dt = 1.0F / 120;

/// Mixed sizes and masses, 40% full.
inline World gas(std::int64_t count, WorldOptions options) {
  options.size = Vec2{1240, 830} * std::sqrt(static_cast<float>(count) / 10'000);
  World world(options);
  scatter(world, {.count = static_cast<std::uint64_t>(count),
                  .radius = {2, 5},
                  .speed = {100, 200},
                  .density = {1, 20}});
  return world;
}

}  // namespace carom::test
