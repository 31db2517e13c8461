#pragma once

#include <algorithm>
#include <optional>

#include <carom/rect.hpp>
#include <carom/vec2.hpp>

namespace carom::sandbox {

/// What part of the world a canvas shows. Its pixels count from the top left, and +y is up.
class Camera {
 public:
  [[nodiscard]] Vec2 canvas() const { return canvas_; }
  [[nodiscard]] Vec2 centre() const { return centre_; }
  /// Pixels in a unit of length.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] bool shows_all() const { return shows_all_; }

  [[nodiscard]] Vec2 in_world(Vec2 pixel) const {
    return centre_ + Vec2{pixel.x - canvas_.x / 2, canvas_.y / 2 - pixel.y} / scale_;
  }
  [[nodiscard]] Rect visible() const {
    const Vec2 low = in_world({0, canvas_.y});
    return {low.x, low.y, canvas_.x / scale_, canvas_.y / scale_};
  }

  /// Call it each frame, with the canvas's size and all that there is to see.
  void update(Vec2 canvas, const Rect& all) {
    constexpr float filled = 0.95F;
    canvas_ = {std::max(canvas.x, 1.0F), std::max(canvas.y, 1.0F)};
    scale_of_all_ = filled * scale_of(all);
    if (shows_all_) look_at(all, scale_of_all_);
    if (wanted_) look_at(*wanted_, scale_of(*wanted_));
    wanted_.reset();
  }
  /// Shows all, also as that or the canvas changes, until the next pan or zoom.
  void show_all() { shows_all_ = true; }
  /// From the next frame on.
  void show(const Rect& part) {
    wanted_ = part;
    shows_all_ = false;
  }
  /// The world follows a pointer that moves by those pixels.
  void pan(Vec2 pixels) {
    centre_ -= Vec2{pixels.x, -pixels.y} / scale_;
    shows_all_ = false;
  }
  /// What is under that pixel stays there.
  void zoom(Vec2 pixel, float factor) {
    const Vec2 before = in_world(pixel);
    set_scale(scale_ * factor);
    centre_ += before - in_world(pixel);
    shows_all_ = false;
  }

 private:
  [[nodiscard]] float scale_of(const Rect& part) const {
    return std::min(canvas_.x / part.width, canvas_.y / part.height);
  }
  void look_at(const Rect& part, float scale) {
    centre_ = {part.x + part.width / 2, part.y + part.height / 2};
    set_scale(scale);
  }
  void set_scale(float scale) {
    constexpr float least_zoom = 1.0F / 64;
    constexpr float most_zoom = 8192;
    scale_ = std::clamp(scale, least_zoom * scale_of_all_, most_zoom * scale_of_all_);
  }

  Vec2 canvas_{1, 1};
  Vec2 centre_;
  float scale_ = 1;
  float scale_of_all_ = 1;
  bool shows_all_ = true;
  std::optional<Rect> wanted_;
};

}  // namespace carom::sandbox
