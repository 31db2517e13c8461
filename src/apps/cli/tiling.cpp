#include "apps/cli/tiling.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace carom::cli {
namespace {

/// Where the pattern starts on one axis, and after how far it repeats.
struct Period {
  float start;
  float length;
};

Period period_of(std::span<const float> centres, std::span<const float> radii, float box) {
  if (box > 0) return {0, box};
  const auto [low, high] = std::minmax_element(centres.begin(), centres.end());
  const float margin = *std::max_element(radii.begin(), radii.end());
  return {*low - margin, *high - *low + 2 * margin};
}

}  // namespace

World tiled(const World& pattern, std::size_t count) {
  WorldOptions options = pattern.options();
  const ConstParticleSpans all = pattern.particles();
  const Period x =
      period_of(all.x, all.radius, options.boundary.x == Boundary::open ? 0 : options.size.x);
  const Period y =
      period_of(all.y, all.radius, options.boundary.y == Boundary::open ? 0 : options.size.y);
  const auto copies = static_cast<int>(
      std::ceil(std::sqrt(static_cast<double>(count) / static_cast<double>(all.size()))));

  std::vector<Particle> disks;
  for (int copy = 0; copy < copies * copies; ++copy) {
    const int line = copy / copies;
    const Vec2 shift{static_cast<float>(copy % copies) * x.length - x.start,
                     static_cast<float>(line) * y.length - y.start};
    for (const std::uint32_t index : all.index) {
      Particle& disk = disks.emplace_back(pattern.get(pattern.id(index)));
      disk.position = disk.position + shift;
    }
  }

  // How many times as large as the pattern a box must be to hold a disk.
  const auto scale_for = [&](const Particle& disk) {
    return std::max((std::max(disk.position.x, disk.radius) + disk.radius) / x.length,
                    (std::max(disk.position.y, disk.radius) + disk.radius) / y.length);
  };
  std::sort(disks.begin(), disks.end(),
            [&](const Particle& a, const Particle& b) { return scale_for(a) < scale_for(b); });
  disks.resize(count);

  constexpr float rounding_margin = 1.0001F;
  if (options.size != Vec2{}) {
    options.size = Vec2{x.length, y.length} * (scale_for(disks.back()) * rounding_margin);
  }
  World world(options);
  world.add(disks);
  return world;
}

}  // namespace carom::cli
