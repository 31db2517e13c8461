#pragma once

// For kernel files: a lattice's cells, in the lanes.

#include "grid/kernels.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// Up to here, float32 places a centre to 1/256 of a cell, well within `cell_rounding`.
constexpr float farthest_cell = 0x1p17F;

/// `Lattice::slot`, in the lanes.
template <class I>
I slot_of(const Lattice& lattice, I line, I column) {
  return lanes::multiply_add(line, I(static_cast<Key>(lattice.stride)),
                             column + I(static_cast<Key>(lattice.offset))) &
         I(static_cast<Key>(lattice.size - 1));
}

/// A bit for each circle that lies within the bounds, clear of their edges.
inline std::uint32_t is_inside(const Bounds& bounds, lanes::Floats x, lanes::Floats y,
                               lanes::Floats radius) {
  using lanes::Floats;
  return lanes::bits((x - radius > Floats(bounds.min_x)) && (x + radius < Floats(bounds.max_x)) &&
                     (y - radius > Floats(bounds.min_y)) && (y + radius < Floats(bounds.max_y)));
}

/// A bit for each point that lies within `distance`, on both axes, of a cell with that key. The
/// lattice must start at key 0, and the distance be under a cell. Points far out get no bit.
inline std::uint32_t is_near_cell(const Lattice& lattice, lanes::Floats x, lanes::Floats y,
                                  lanes::Floats distance, lanes::Ints key) {
  using lanes::Floats;
  using lanes::Ints;
  const Floats column = (lattice.transposed ? y : x) * Floats(lattice.per_length);
  const Floats line = (lattice.transposed ? x : y) * Floats(lattice.per_length);
  const Floats cells = distance * Floats(lattice.per_length);
  const auto is_usable =
      (lanes::abs(column) + lanes::abs(line) < Floats(farthest_cell)) && (cells >= Floats(0.0F));
  const auto cell = [&](Floats at) {
    return lanes::to_ints(lanes::floor(lanes::select(is_usable, at, Floats(0.0F))));
  };
  const Ints first_column = cell(column - cells);
  const Ints first_line = cell(line - cells);
  const Ints columns = cell(column + cells) - first_column + Ints(1);
  const Ints lines = cell(line + cells) - first_line + Ints(1);
  const Ints last_slot(static_cast<Key>(lattice.size - 1));
  const Ints ahead = key - slot_of(lattice, first_line, first_column);
  const auto is_in_line = [&](Key number) {
    const Ints along = (ahead - Ints(number * static_cast<Key>(lattice.stride))) & last_slot;
    return (along < columns) && (Ints(number) < lines);
  };
  return lanes::bits(is_usable) & lanes::bits((is_in_line(0) || is_in_line(1) || is_in_line(2)) &&
                                              ((key & last_slot) == key));
}

}  // namespace
}  // namespace carom::detail
