#pragma once

#include <array>
#include <span>

#include "apps/sandbox/sandbox.hpp"

namespace carom::sandbox {

/// Draws a sandbox with OpenGL 3.3 or WebGL 2. It needs a current context, and leaves its objects
/// to end with that.
class Renderer {
 public:
  /// Throws `std::runtime_error` if the driver refuses a shader.
  Renderer();

  /// The canvas starts that many pixels from the left of the frame buffer. Sets `draw_seconds`.
  void draw(Sandbox& sandbox, int left = 0) const;

 private:
  void draw_disks(const Sandbox& sandbox) const;
  void draw_strokes(const Camera& camera, std::span<const Stroke> strokes) const;

  unsigned disk_program_;
  unsigned stroke_program_;
  unsigned disk_layout_ = 0;
  unsigned stroke_layout_ = 0;
  /// One for each column that is drawn from.
  std::array<unsigned, 5> columns_{};
  unsigned strokes_ = 0;
};

}  // namespace carom::sandbox
