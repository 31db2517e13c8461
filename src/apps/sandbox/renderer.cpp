#include "apps/sandbox/renderer.hpp"

#include <bit>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "apps/sandbox/gl.hpp"
#include "apps/sandbox/shaders.hpp"
#include "platform/stopwatch.hpp"
#include "world/inspector.hpp"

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

/// One value an instance, from the buffer that is bound.
void add_attribute(GLuint place, GLint count, GLenum type, GLsizei stride, std::size_t offset) {
  glEnableVertexAttribArray(place);
  glVertexAttribPointer(place, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, stride,
                        std::bit_cast<const void*>(offset));
  glVertexAttribDivisor(place, 1);
}

template <class T>
void upload(GLuint buffer, std::span<const T> values) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(),
               GL_STREAM_DRAW);
}

void use(GLuint program, const Camera& camera) {
  glUseProgram(program);
  glUniform2f(glGetUniformLocation(program, "centre"), camera.centre.x, camera.centre.y);
  glUniform2f(glGetUniformLocation(program, "canvas"), camera.canvas.x, camera.canvas.y);
  glUniform1f(glGetUniformLocation(program, "scale"), camera.scale);
}

/// Paper in the box, or everywhere if there is none.
void draw_background(const Camera& camera, Vec2 box, int left) {
  const auto fill = [&](Vec2 low, Vec2 high, float red, float green, float blue) {
    const auto whole = [](float at, float most) {
      return static_cast<int>(std::lround(std::clamp(at, 0.0F, most)));
    };
    const int x = whole(low.x, camera.canvas.x);
    const int y = whole(low.y, camera.canvas.y);
    glScissor(left + x, y, whole(high.x, camera.canvas.x) - x, whole(high.y, camera.canvas.y) - y);
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  glEnable(GL_SCISSOR_TEST);
  fill({}, camera.canvas, 0.118F, 0.161F, 0.231F);
  const Vec2 corner = box == Vec2{} ? Vec2{} : camera.canvas / 2 - camera.centre * camera.scale;
  fill(corner, box == Vec2{} ? camera.canvas : corner + box * camera.scale, 0.973F, 0.980F, 0.988F);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace

Renderer::Renderer()
    : disk_program_(program_of(shaders::disks)), stroke_program_(program_of(shaders::strokes)) {
  glGenVertexArrays(1, &disk_layout_);
  glBindVertexArray(disk_layout_);
  glGenBuffers(static_cast<GLsizei>(columns_.size()), columns_.data());
  for (GLuint place = 0; place < columns_.size(); ++place) {
    glBindBuffer(GL_ARRAY_BUFFER, columns_[place]);
    add_attribute(place, 1, GL_FLOAT, 0, 0);
  }

  glGenVertexArrays(1, &stroke_layout_);
  glBindVertexArray(stroke_layout_);
  glGenBuffers(1, &strokes_);
  glBindBuffer(GL_ARRAY_BUFFER, strokes_);
  add_attribute(0, 4, GL_FLOAT, sizeof(Stroke), offsetof(Stroke, from));
  add_attribute(1, 1, GL_FLOAT, sizeof(Stroke), offsetof(Stroke, half_width));
  add_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Stroke), offsetof(Stroke, colour));
}

void Renderer::draw(Sandbox& sandbox, int left) const {
  detail::Stopwatch watch;
  const Camera& camera = sandbox.camera();
  glViewport(left, 0, static_cast<GLsizei>(camera.canvas.x), static_cast<GLsizei>(camera.canvas.y));
  draw_background(camera, sandbox.simulation.world().options().size, left);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  draw_strokes(camera, sandbox.sketch().under_disks);
  draw_disks(sandbox);
  draw_strokes(camera, sandbox.sketch().over_disks);
  // A running mean that falls at once, as the first frame includes the driver's start.
  const double seconds = watch.lap("draw");
  double& mean = sandbox.draw_seconds;
  mean = mean == 0 || seconds < mean / 2 ? seconds : mean + (seconds - mean) / 10;
}

/// The columns go to the driver as they are, and all disks are one call.
void Renderer::draw_disks(const Sandbox& sandbox) const {
  const World& world = sandbox.simulation.world();
  const ConstParticleSpans all = world.particles();
  if (all.size() == 0) return;
  const bool by_speed = sandbox.colouring == Colouring::speed;
  glBindVertexArray(disk_layout_);
  const std::array columns{all.x, all.y, all.radius, by_speed ? all.vx : all.mass, all.vy};
  for (std::size_t at = 0; at < (by_speed ? 5 : 4); ++at) upload(columns_[at], columns[at]);
  (by_speed ? glEnableVertexAttribArray : glDisableVertexAttribArray)(4);

  use(disk_program_, sandbox.camera());
  const Uniform range =
      by_speed ? Uniform(0, sandbox.plots().top_speed) : sandbox.plots().densities;
  glUniform1i(glGetUniformLocation(disk_program_, "colouring"),
              static_cast<GLint>(sandbox.colouring));
  glUniform2f(glGetUniformLocation(disk_program_, "range"), range.min, range.max);
  glUniform1i(glGetUniformLocation(disk_program_, "strip_rows"),
              static_cast<GLint>(detail::Inspector::strip_rows(world)));
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(all.size()));
}

void Renderer::draw_strokes(const Camera& camera, std::span<const Stroke> strokes) const {
  if (strokes.empty()) return;
  glBindVertexArray(stroke_layout_);
  upload(strokes_, strokes);
  use(stroke_program_, camera);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(strokes.size()));
}

}  // namespace carom::sandbox
