#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <carom/pair_finder.hpp>

#include "platform/random.hpp"

namespace carom::test {

struct Cloud {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;

  [[nodiscard]] std::uint32_t size() const { return x.size(); }
  void add(Vec2 centre, float size) {
    x.push_back(centre.x);
    y.push_back(centre.y);
    radius.push_back(size);
  }
  /// Radii are spread evenly over their logarithm.
  void add_random(detail::Random& random, int count, Vec2 corner, Vec2 extent, float smallest,
                  float largest) {
    for (int added = 0; added < count; ++added) {
      const Vec2 place{random.uniform(0, extent.x), random.uniform(0, extent.y)};
      add(corner + place, smallest * std::pow(largest / smallest, random.uniform(0, 1)));
    }
  }

  /// The oracle: the definition, in a plain double loop.
  [[nodiscard]] std::vector<Pair> touching() const {
    std::vector<Pair> pairs;
    for (std::uint32_t a = 0; a < size(); ++a) {
      for (std::uint32_t b = a + 1; b < size(); ++b) {
        const float dx = x[a] - x[b];
        const float dy = y[a] - y[b];
        const float reach = radius[a] + radius[b];
        if (dx * dx + dy * dy <= reach * reach) pairs.push_back({a, b});
      }
    }
    return pairs;
  }
};

/// A few clusters, each of any shape, density, spread of sizes and distance from the origin.
inline Cloud random_cloud(int seed, int most_per_cluster) {
  detail::Random random(seed);
  const auto power = [&](float low, float high) {
    return std::pow(10.0F, random.uniform(low, high));
  };
  const float unit = power(-6, 6);
  Cloud cloud;
  for (int cluster = 0; cluster <= seed % 4; ++cluster) {
    const int count = std::pow(most_per_cluster, std::sqrt(random.uniform(0, 1)));
    const float smallest = unit * power(-1, 1);
    const float largest = smallest * (seed % 3 == 0 ? 1 : power(0, seed % 3 == 1 ? 0.5 : 2.5));
    const float side = std::sqrt(count * smallest * largest) * power(0, 1.2);
    const float stretch = power(-1.5, 1.5);
    const Vec2 corner = random.direction() * (unit * power(0, seed % 5 == 0 ? 8 : 2));
    cloud.add_random(random, count, corner, {side * stretch, side / stretch}, smallest, largest);
  }
  return cloud;
}

inline std::vector<Pair> sorted(std::span<const Pair> pairs) {
  std::vector<Pair> copy(pairs.begin(), pairs.end());
  std::sort(copy.begin(), copy.end());
  return copy;
}

}  // namespace carom::test
