#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "apps/sandbox/camera.hpp"

namespace carom::sandbox {

/// The page's script goes by these numbers.
enum class Pointer : std::uint8_t { left_button, other_button, finger };

/// The way that a drag has gone since the last frame, in the canvas's pixels.
struct Drag {
  Vec2 from;
  Vec2 to;
};

/// Tells drags from pans and pinches. The left button or one finger drags. Any other button pans,
/// and two fingers pan and zoom. Places are in the canvas's pixels, and `id` tells pointers apart.
class Gestures {
 public:
  void press(std::int64_t id, Pointer pointer, Vec2 at);
  void move(std::int64_t id, Vec2 to, Camera& camera);
  void release(std::int64_t id);
  /// Forgets all pointers, as when the system has taken them.
  void cancel() { *this = {}; }

  /// Call it once a frame, with the real time since the last one.
  std::optional<Drag> take_drag(double seconds);

 private:
  struct Held {
    std::int64_t id;
    Vec2 at;
  };
  std::vector<Held> held_;

  /// There is none in a pan or a pinch.
  std::optional<Drag> drag_;
  /// Since the first frame of the drag.
  std::optional<double> drag_seconds_;
  /// A drag is not acted on until then, or until it is released.
  double delay_ = 0;
};

}  // namespace carom::sandbox
