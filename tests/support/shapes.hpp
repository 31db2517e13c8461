#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <carom/carom.hpp>

#include "platform/random.hpp"

namespace carom::test {

/// From rows in which '#' is set.
inline Mask picture(const std::vector<std::string_view>& rows) {
  std::vector<std::uint8_t> alpha;
  for (const std::string_view row : rows) {
    for (const char pixel : row) alpha.push_back(pixel == '#' ? 255 : 0);
  }
  return Mask::from_alpha(alpha, static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
}

/// Random shapes. On a lattice, all their numbers are halves, so that many just touch.
class ShapeMaker {
 public:
  explicit ShapeMaker(std::uint64_t seed, bool on_lattice = false)
      : random_(seed), on_lattice_(on_lattice) {}

  int below(int limit) {
    return std::min(limit - 1, static_cast<int>(random_.uniform(0, static_cast<float>(limit))));
  }

  float number(float low, float high) {
    const float value = random_.uniform(low, high);
    return on_lattice_ ? std::round(2 * value) / 2 : value;
  }
  Vec2 vector(float most) { return {number(-most, most), number(-most, most)}; }

  Mask mask(int width, int height, float share) {
    std::vector<std::uint8_t> alpha(static_cast<std::size_t>(width) *
                                    static_cast<std::size_t>(height));
    for (std::uint8_t& one : alpha) one = random_.uniform(0, 1) < share ? 255 : 0;
    return Mask::from_alpha(alpha, width, height);
  }

  /// With a corner on each side of a square, in either winding.
  Polygon polygon(Vec2 at, float half) {
    const float most = 0.75F * half;
    Polygon made{{at + Vec2{number(-most, most), -half}, at + Vec2{half, number(-most, most)},
                  at + Vec2{number(-most, most), half}, at + Vec2{-half, number(-most, most)}}};
    if (below(2) == 0) made.points.pop_back();
    if (below(2) == 0) std::ranges::reverse(made.points);
    return made;
  }
  Arc arc(Vec2 at, float radius) {
    const float from = number(-7, 7);
    return below(4) == 0 ? Arc{at, radius} : Arc{at, radius, from, from + number(0.5F, 6)};
  }

  /// `kind` is its place in the variant.
  Shape shape(int kind, float spread, float size) {
    const Vec2 at = vector(spread);
    switch (kind) {
      case 0: return at;
      case 1: return Circle{at, number(0, size / 2)};
      case 2: return Rect{at.x, at.y, number(0, size), number(0, size)};
      case 3: return Segment{at, at + vector(size)};
      case 4: return PlacedMask{mask(6, 5, 0.6F), at, size / (below(2) == 0 ? 4.0F : 8.0F)};
      case 5: return Capsule{at, at + vector(size), number(0, size / 4)};
      case 6: return polygon(at, size / 2);
      default: return arc(at, number(size / 8, size / 2));
    }
  }
  Shape any(float spread, float size) { return shape(below(8), spread, size); }

 private:
  detail::Random random_;
  bool on_lattice_;
};

}  // namespace carom::test
