#pragma once

// The *screen* is a quick SIMD test that rules out the disks which are near no obstacle.

#include <bit>
#include <cstdint>

#include <carom/vec2.hpp>

#include "grid/circles.hpp"

namespace carom::detail {

/// A grid of shapes, each as a box with round corners, in float32.
struct Screen {
  /// What a cell has of each of its entries. An id is kept in the bits below `id_mark`: alone, it
  /// would be a denormal number, and slow down the lanes that read past their field.
  enum Field : std::uint8_t { x, y, rounding, id, half_width, half_height, fields };
  static constexpr std::uint32_t id_mark = 1U << 30U;

  Vec2 low;
  Vec2 high;
  Vec2 per_length;
  std::uint32_t columns = 0;
  std::uint32_t lines = 0;
  /// A cell also has what lies up to this far beyond its high edges. So a circle that is no wider
  /// needs just one cell.
  float overhang = 0;
  /// The halves are left out if all are 0.
  std::size_t fields_kept = fields;
  /// The first entry of each cell, and then their number.
  const std::uint32_t* starts = nullptr;
  /// Cell by cell, and within each field by field. Padded.
  const float* values = nullptr;

  /// A *shadow* has a bit for each strip of a cell that something reaches: 16 along x, and then 16
  /// along y. The outer strips have no end. Two things can touch only where their shadows do.
  static constexpr std::int32_t strips = 16;
  /// This many of them span the cell itself, and the others its overhang.
  static constexpr float strips_in_a_cell = 10;
  /// By cell: the union of the shadows of its entries.
  const std::int32_t* shadows = nullptr;
};

/// The shapes that a circle may touch, if they are few and known.
struct Few {
  static constexpr std::uint32_t many = ~0U;

  /// The same id twice, if there is just one.
  std::uint32_t first;
  std::uint32_t second;

  [[nodiscard]] bool is_known() const { return first != many; }
};

inline constexpr Few unknown{Few::many, Few::many};

/// Which circles of a block may touch a shape.
struct Marks {
  static constexpr std::uint32_t words = CircleBlock::capacity / 64;

  /// A bit for each.
  std::uint64_t near[words] = {};
  /// For each of those.
  Few few[CircleBlock::capacity];

  /// Calls `visit(n)` for each that is marked.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t word = 0; word < words; ++word) {
      for (std::uint64_t left = near[word]; left != 0; left &= left - 1) {
        visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(left)));
      }
    }
  }
};

struct ScreenKernels {
  /// Adds the marks of the first `count` circles.
  void (*mark_near)(const Screen& screen, const CircleBlock& block, std::uint32_t count,
                    Marks& marks);
};

}  // namespace carom::detail
