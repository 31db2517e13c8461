#pragma once

#include <cstdint>

#include <carom/vec2.hpp>

#include "grid/circles.hpp"

namespace carom::detail {

/// A grid of shapes, each as a box with round corners, in float32.
struct Screen {
  /// What a cell has of each of its entries. An id is kept in the bits below `id_mark`: alone, it
  /// would be a denormal number, and slow down the lanes that read past their field.
  enum Field : std::uint8_t { x, y, half_width, half_height, rounding, id, fields };
  static constexpr std::uint32_t id_mark = 1U << 30U;

  Vec2 low;
  Vec2 high;
  Vec2 per_length;
  std::uint32_t columns = 0;
  std::uint32_t lines = 0;
  /// A cell also has what lies up to this far beyond its high edges. So a circle that is no wider
  /// needs just one cell.
  float overhang = 0;
  /// The first entry of each cell, and then their number.
  const std::uint32_t* starts = nullptr;
  /// Cell by cell, and within each field by field. Padded.
  const float* values = nullptr;
};

/// In place of a shape's id: there may be more than one.
inline constexpr std::uint32_t several = ~0U;

/// Which circles of a block may touch a shape.
struct Marks {
  static constexpr std::uint32_t words = CircleBlock::capacity / 64;

  /// A bit for each.
  std::uint64_t near[words] = {};
  /// For each of those: the only shape that it may touch, or `several`.
  std::uint32_t only[CircleBlock::capacity];
};

struct ScreenKernels {
  /// Adds the marks of the first `count` circles.
  void (*mark_near)(const Screen& screen, const CircleBlock& block, std::uint32_t count,
                    Marks& marks);
};

}  // namespace carom::detail
