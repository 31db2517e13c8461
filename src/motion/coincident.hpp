#pragma once

// For kernel files. F is one float or a batch of them.

#include <cstdint>

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// Centres closer than a tiny share of their `reach` have no normal worth the name. This gives them
/// an offset of that size, in a direction that looks random, so that disks on one spot spread in
/// two dimensions. `rows(lane)` is that lane's pair. Returns which lanes it changed.
template <class F, class Rows>
inline auto part_coincident(F& x, F& y, F reach, const std::uint32_t* index, const Rows& rows) {
  const F least = reach * F(0x1p-16F);
  const auto on_one_spot = lanes::abs(x) + lanes::abs(y) < least;
  if (lanes::bits(on_one_spot) == 0) return on_one_spot;

  // From -1 to 1, and never near 0.
  const auto arbitrary = [&](std::uint32_t shift) {
    return lanes::collect<F>([&](std::uint32_t lane) {
      const std::uint32_t bits =
          (index[rows(lane).a] * 0x9e37'79b1U + index[rows(lane).b]) * 0x85eb'ca6bU;
      return (static_cast<float>((bits >> shift) & 15U) - 7.5F) / 8;
    });
  };
  x = lanes::select(on_one_spot, arbitrary(28) * least, x);
  y = lanes::select(on_one_spot, arbitrary(24) * least, y);
  return on_one_spot;
}

}  // namespace
}  // namespace carom::detail
