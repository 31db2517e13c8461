#pragma once

#include <algorithm>

#include <carom/rect.hpp>
#include <carom/vec2.hpp>

namespace carom::sandbox {

/// What part of the world a canvas shows. Its pixels count from the top left, and +y is up.
struct Camera {
  Vec2 canvas{1, 1};
  Vec2 centre;
  /// Pixels in a unit of length.
  float scale = 1;

  [[nodiscard]] Vec2 in_world(Vec2 pixel) const {
    return centre + Vec2{pixel.x - canvas.x / 2, canvas.y / 2 - pixel.y} / scale;
  }
  [[nodiscard]] Rect visible() const {
    const Vec2 low = in_world({0, canvas.y});
    return {low.x, low.y, canvas.x / scale, canvas.y / scale};
  }

  void fit(const Rect& all) {
    constexpr float filled = 0.95F;
    centre = {all.x + all.width / 2, all.y + all.height / 2};
    scale = filled * std::min(canvas.x / all.width, canvas.y / all.height);
  }
  /// The world follows a pointer that moves by those pixels.
  void pan(Vec2 pixels) { centre = centre - Vec2{pixels.x, -pixels.y} / scale; }
  /// What is under that pixel stays there.
  void zoom(Vec2 pixel, float factor) {
    const Vec2 before = in_world(pixel);
    scale *= factor;
    centre = centre + (before - in_world(pixel));
  }
};

}  // namespace carom::sandbox
