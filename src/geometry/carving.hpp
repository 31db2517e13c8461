#pragma once

// Painting a shape into a mask.

#include <carom/shapes.hpp>

namespace carom::detail::geometry {

/// The pixels from `low` up to, and without, `high`.
struct PixelBox {
  Pixel low;
  Pixel high;

  [[nodiscard]] bool is_empty() const { return low.x >= high.x || low.y >= high.y; }
};

/// Gives that value to the pixels whose centres lie in the shape, and returns the box around those
/// that change. Other masks that share its pixels keep theirs. If it throws, nothing has changed.
PixelBox paint(PlacedMask& placed, const Shape& shape, bool value);

}  // namespace carom::detail::geometry
