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

}  // namespace
}  // namespace carom::detail
