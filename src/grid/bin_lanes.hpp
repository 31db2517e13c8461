#pragma once

// Part of kernels.cpp: the keys of circles.

#include "grid/cell_lanes.hpp"
#include "grid/kernels.hpp"
#include "platform/compiler.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;

template <class F>
auto key_of(F x, F y, F radius, const CommonCircles& common) {
  using I = decltype(lanes::to_ints(x));
  const Lattice& lattice = common.lattice;
  const F column = (lattice.transposed ? y : x) * F(lattice.per_length);
  const F line = (lattice.transposed ? x : y) * F(lattice.per_length);
  const auto usable = (lanes::abs(column) < F(farthest_cell)) &&
                      (lanes::abs(line) < F(farthest_cell)) && (radius > F(common.min_radius)) &&
                      (radius <= F(common.max_radius));
  const auto cell = [&](F coordinate) {
    return lanes::to_ints(lanes::floor(lanes::select(usable, coordinate, F(0.0F))));
  };
  const I all_set_if_unusable = lanes::to_ints(lanes::select(usable, F(0.0F), F(-1.0F)));
  return slot_of(lattice, cell(line), cell(column)) | all_set_if_unusable;
}

CAROM_FLATTEN inline KeySpan bin(const CircleBlock& block, std::uint32_t count,
                                 const CommonCircles& shared, Key* keys) {
  const CommonCircles common = shared;  // A copy cannot alias the keys.
  const auto bin_lanes = [&]<class F>(F, std::uint32_t row) {
    const auto key =
        key_of(load<F>(block.x + row), load<F>(block.y + row), load<F>(block.radius + row), common);
    lanes::store(keys + row, key);
    return key;
  };
  if (count < CircleBlock::capacity) {
    lanes::for_each(0, count, bin_lanes);
    return {no_key, no_key};
  }
  Ints lowest = bin_lanes(Floats(), 0);
  Ints highest = lowest;
  for (std::uint32_t row = lanes::width; row < count; row += lanes::width) {
    const Ints key = bin_lanes(Floats(), row);
    lowest = lanes::min(lowest, key);
    highest = lanes::max(highest, key);
  }
  return {lanes::fold(lowest, lanes::min<Key>), lanes::fold(highest, lanes::max<Key>)};
}

}  // namespace
}  // namespace carom::detail
