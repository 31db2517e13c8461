#pragma once

// Disks and strokes are a quad an instance, out of which the figure is cut by the distance in
// pixels. So edges are smooth at any zoom. All suit both OpenGL 3.3 and WebGL 2.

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
// Half its length, its radius, how much darker its edge is, and how bright its spoke.
flat out vec4 figure;
flat out vec4 paint;

void place(vec2 middle, vec2 along, vec4 shape, vec4 colour) {
  // What is thinner than a pixel gets fainter instead.
  float drawn = max(shape.y, 0.5);
  offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (vec2(shape.x, 0.0) + drawn + 0.5);
  figure = vec4(shape.x, drawn, shape.zw);
  paint = vec4(colour.rgb, colour.a * shape.y * shape.y / (drawn * drawn));
  vec2 pixel = middle + along * offset.x + vec2(-along.y, along.x) * offset.y;
  gl_Position = vec4(2.0 * pixel / canvas, 0.0, 1.0);
}
)";

inline constexpr const char* disks = R"(
// The centre, the radius and the angle.
layout(location = 0) in vec4 disk;
layout(location = 1) in vec4 colour;
uniform float spokes;

void main() {
  float pixels = disk.z * scale;
  place((disk.xy - centre) * scale, vec2(cos(disk.w), sin(disk.w)),
        vec4(0.0, pixels, 0.25 * smoothstep(3.0, 8.0, pixels), spokes * smoothstep(4.0, 8.0, pixels)),
        colour);
}
)";

inline constexpr const char* strokes = R"(
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 colour;
layout(location = 2) in float half_width;

void main() {
  vec2 half_way = (ends.zw - ends.xy) * 0.5 * scale;
  float half_length = length(half_way);
  place((ends.xy - centre) * scale + half_way,
        half_length > 0.0 ? half_way / half_length : vec2(1.0, 0.0),
        vec4(half_length, half_width, 0.0, 0.0), colour);
}
)";

inline constexpr const char* fills = R"(
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 colour;

void main() {
  // Every pixel is as the middle of a dot.
  offset = vec2(0.0);
  figure = vec4(0.0, 1.0, 0.0, 0.0);
  paint = colour;
  gl_Position = vec4(2.0 * (corner - centre) * scale / canvas, 0.0, 1.0);
}
)";

inline constexpr const char* fragment = R"(
in vec2 offset;
flat in vec4 figure;
flat in vec4 paint;
out vec4 result;

// How far this pixel lies within a line with round ends, along the figure.
float depth_in(float from, float to, float radius) {
  return radius - length(offset - vec2(clamp(offset.x, from, to), 0.0));
}

void main() {
  float depth = depth_in(-figure.x, figure.x, figure.y);
  float shade = 1.0 - figure.z * clamp(1.5 + 0.04 * figure.y - depth, 0.0, 1.0);
  float spoke = figure.w * clamp(depth_in(0.15 * figure.y, 0.7 * figure.y, 0.1 * figure.y) + 0.5, 0.0, 1.0);
  result = vec4(mix(paint.rgb * shade, vec3(1.0), spoke), 1.0) * paint.a * clamp(depth + 0.5, 0.0, 1.0);
}
)";

}  // namespace carom::sandbox::shaders
