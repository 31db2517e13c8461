#include "apps/sandbox/renderer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "apps/sandbox/gl.hpp"
#include "apps/sandbox/shaders.hpp"
#include "platform/stopwatch.hpp"

namespace carom::sandbox {
namespace {

void attach(GLuint program, GLenum stage, const char* common, const char* own) {
  const std::array sources{shaders::version, common, own};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, sources.size(), sources.data(), nullptr);
  glCompileShader(shader);
  GLint is_compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  if (is_compiled == 0) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the graphics driver refused a shader: ") + log.data());
  }
  glAttachShader(program, shader);
}

GLuint program_of(const char* vertex) {
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, shaders::vertex_common, vertex);
  attach(program, GL_FRAGMENT_SHADER, "", shaders::fragment);
  glLinkProgram(program);
  GLint is_linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == 0) throw std::runtime_error("the graphics driver refused to link the shaders");
  return program;
}

/// From the buffer that is bound.
void add_attribute(GLuint place, GLint count, GLenum type, GLsizei stride, std::size_t offset,
                   bool by_instance) {
  glEnableVertexAttribArray(place);
  glVertexAttribPointer(place, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, stride,
                        std::bit_cast<const void*>(offset));
  glVertexAttribDivisor(place, by_instance ? 1 : 0);
}

/// Of the canvas, in pixels from its bottom left.
void clip_to(Vec2 low, Vec2 high, Vec2 canvas, int left) {
  const auto whole = [](float at, float most) {
    return static_cast<int>(std::lround(std::clamp(at, 0.0F, most)));
  };
  const int x = whole(low.x, canvas.x);
  const int y = whole(low.y, canvas.y);
  glScissor(left + x, y, whole(high.x, canvas.x) - x, whole(high.y, canvas.y) - y);
}

/// Paper in the box, or everywhere if there is none. What follows is clipped to the box, but for
/// its open sides.
void draw_background(const Camera& camera, const WorldOptions& options, int left) {
  const Vec2 canvas = camera.canvas();
  const bool has_box = options.size != Vec2{};
  Vec2 low = has_box ? canvas / 2 - camera.centre() * camera.scale() : Vec2{};
  Vec2 high = has_box ? low + options.size * camera.scale() : canvas;
  clip_to({}, canvas, canvas, left);
  glClearColor(0.118F, 0.161F, 0.231F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  clip_to(low, high, canvas, left);
  glClearColor(0.973F, 0.980F, 0.988F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (options.boundary.x == Boundary::open) std::tie(low.x, high.x) = std::pair(0.0F, canvas.x);
  if (options.boundary.y == Boundary::open) std::tie(low.y, high.y) = std::pair(0.0F, canvas.y);
  clip_to(low, high, canvas, left);
}

}  // namespace

Renderer::Batch::Batch(const char* vertex_shader, int floats, int stride, int colour_offset,
                       bool by_instance)
    : program(program_of(vertex_shader)) {
  glGenVertexArrays(1, &layout);
  glBindVertexArray(layout);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  add_attribute(0, floats, GL_FLOAT, stride, 0, by_instance);
  add_attribute(1, 4, GL_UNSIGNED_BYTE, stride, static_cast<std::size_t>(colour_offset),
                by_instance);
}

template <class T>
void Renderer::Batch::load(const Camera& camera, const std::vector<T>& values) const {
  glBindVertexArray(layout);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STREAM_DRAW);
  glUseProgram(program);
  glUniform2f(glGetUniformLocation(program, "centre"), camera.centre().x, camera.centre().y);
  glUniform2f(glGetUniformLocation(program, "canvas"), camera.canvas().x, camera.canvas().y);
  glUniform1f(glGetUniformLocation(program, "scale"), camera.scale());
}

Renderer::Renderer()
    : fills_(shaders::fills, 2, sizeof(Corner), offsetof(Corner, colour), false),
      disks_(shaders::disks, 4, sizeof(Disk), offsetof(Disk, colour), true),
      strokes_(shaders::strokes, 4, sizeof(Stroke), offsetof(Stroke, colour), true) {
  add_attribute(2, 1, GL_FLOAT, sizeof(Stroke), offsetof(Stroke, half_width), true);
}

void Renderer::draw(Sandbox& sandbox, int left) const {
  detail::Stopwatch watch;
  const Camera& camera = sandbox.camera;
  const Sketch& sketch = sandbox.sketch();
  glViewport(left, 0, static_cast<GLsizei>(camera.canvas().x),
             static_cast<GLsizei>(camera.canvas().y));
  glEnable(GL_SCISSOR_TEST);
  draw_background(camera, sandbox.simulation.world().options(), left);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (!sketch.fills.empty()) {
    fills_.load(camera, sketch.fills);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(sketch.fills.size()));
  }
  draw_strokes(camera, sketch.under_disks);
  if (!sketch.disks.empty()) {
    disks_.load(camera, sketch.disks);
    glUniform1f(glGetUniformLocation(disks_.program, "spokes"), sketch.has_spokes ? 0.7F : 0);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sketch.disks.size()));
  }
  draw_strokes(camera, sketch.over_disks);
  glDisable(GL_SCISSOR_TEST);
  draw_strokes(camera, sketch.over_all);
  // A running mean that falls at once, as the first frame includes the driver's start.
  const double seconds = sandbox.sketch_seconds() + watch.lap("draw");
  double& mean = sandbox.draw_seconds;
  mean = mean == 0 || seconds < mean / 2 ? seconds : mean + (seconds - mean) / 10;
}

void Renderer::draw_strokes(const Camera& camera, const std::vector<Stroke>& strokes) const {
  if (strokes.empty()) return;
  strokes_.load(camera, strokes);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(strokes.size()));
}

}  // namespace carom::sandbox
