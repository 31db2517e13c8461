#pragma once

#include <vector>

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
  /// A program, and the buffer that it draws from.
  struct Batch {
    unsigned program = 0;
    unsigned layout = 0;
    unsigned buffer = 0;

    /// It has a vector of `floats` and then a colour, for each vertex or each instance.
    Batch(const char* vertex_shader, int floats, int stride, int colour_offset, bool by_instance);
    template <class T>
    void load(const Camera& camera, const std::vector<T>& values) const;
  };

  void draw_strokes(const Camera& camera, const std::vector<Stroke>& strokes) const;

  Batch fills_;
  Batch disks_;
  Batch strokes_;
};

}  // namespace carom::sandbox
