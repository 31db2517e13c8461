#pragma once

// Each draws a quad an instance, and cuts its figure out of that by the distance in pixels. So
// edges are smooth at any zoom. They suit both OpenGL 3.3 and WebGL 2.

namespace carom::sandbox::shaders {

#ifdef __EMSCRIPTEN__
inline constexpr const char* version =
    "#version 300 es\nprecision highp float;\nprecision highp int;\n";
#else
inline constexpr const char* version = "#version 330 core\n";
#endif

inline constexpr const char* vertex_common = R"(
uniform vec2 centre;
uniform vec2 canvas;
uniform float scale;
// From the middle of the figure, along it and across it.
out vec2 offset;
// Half its length, its radius, and how much darker its rim is.
flat out vec3 figure;
flat out vec4 paint;

void place(vec2 middle, vec2 half_way, float radius, float rim, vec4 colour) {
  // What is thinner than a pixel gets fainter instead.
  float drawn = max(radius, 0.5);
  float half_length = length(half_way);
  vec2 along = half_length > 0.0 ? half_way / half_length : vec2(1.0, 0.0);
  offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (vec2(half_length, 0.0) + drawn + 0.5);
  figure = vec3(half_length, drawn, rim);
  paint = vec4(colour.rgb, colour.a * radius * radius / (drawn * drawn));
  vec2 pixel = middle + along * offset.x + vec2(-along.y, along.x) * offset.y;
  gl_Position = vec4(2.0 * pixel / canvas, 0.0, 1.0);
}
)";

inline constexpr const char* disks = R"(
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float radius;
// The mass, or the velocity.
layout(location = 3) in float first;
layout(location = 4) in float second;
uniform int colouring;
uniform vec2 range;
uniform int strip_rows;

vec3 ramp(vec3 low, vec3 middle, vec3 high, float value) {
  float width = range.y - range.x;
  float share = width > 0.001 * range.y ? clamp((value - range.x) / width, 0.0, 1.0) : 0.5;
  return share < 0.5 ? mix(low, middle, 2.0 * share) : mix(middle, high, 2.0 * share - 1.0);
}

vec3 colour() {
  if (colouring == 0) {
    return ramp(vec3(0.62, 0.82, 0.99), vec3(0.16, 0.45, 0.90), vec3(0.04, 0.11, 0.38),
                first / (3.14159265 * radius * radius));
  }
  if (colouring == 1) {
    return ramp(vec3(0.13, 0.23, 0.58), vec3(0.90, 0.24, 0.42), vec3(1.0, 0.76, 0.14),
                length(vec2(first, second)));
  }
  float hue = float(gl_InstanceID / strip_rows) * 0.381966;
  return 0.55 + 0.33 * cos(6.2831853 * (hue + vec3(0.55, 0.88, 0.21)));
}

void main() {
  float pixels = radius * scale;
  place((vec2(x, y) - centre) * scale, vec2(0.0), pixels, 0.25 * smoothstep(3.0, 8.0, pixels),
        vec4(colour(), 1.0));
}
)";

inline constexpr const char* strokes = R"(
layout(location = 0) in vec4 ends;
layout(location = 1) in float half_width;
layout(location = 2) in vec4 colour;

void main() {
  vec2 half_way = (ends.zw - ends.xy) * 0.5;
  place((ends.xy - centre + half_way) * scale, half_way * scale, half_width, 0.0, colour);
}
)";

inline constexpr const char* fragment = R"(
in vec2 offset;
flat in vec3 figure;
flat in vec4 paint;
out vec4 result;

void main() {
  float depth = figure.y - length(vec2(max(abs(offset.x) - figure.x, 0.0), offset.y));
  float cover = paint.a * clamp(depth + 0.5, 0.0, 1.0);
  float shade = 1.0 - figure.z * clamp(1.5 + 0.04 * figure.y - depth, 0.0, 1.0);
  result = vec4(paint.rgb * shade, 1.0) * cover;
}
)";

}  // namespace carom::sandbox::shaders
