#pragma once

#include <cstdint>

#include "grid/circles.hpp"

namespace carom::detail {

/// Disks with new paths, which are about to look for what they meet. Kernels may read and write
/// whole batches of these columns.
struct Queries {
  static constexpr std::uint32_t capacity = 256;

  std::uint32_t count = 0;
  std::uint32_t row[capacity] = {};
  /// The disk that it has just met, which it cannot meet again on these paths. Or its own row.
  std::uint32_t partner[capacity] = {};

  /// Its swept bound: a circle around its trail, and all that it passes over from now on, without
  /// gravity.
  alignas(64) float x[capacity] = {};
  alignas(64) float y[capacity] = {};
  alignas(64) float radius[capacity] = {};
  /// As in `History`.
  alignas(64) float home_x[capacity] = {};
  alignas(64) float home_y[capacity] = {};

  void set(std::uint32_t at, std::uint32_t its_row, std::uint32_t its_partner) {
    row[at] = its_row;
    partner[at] = its_partner;
  }
  void add(std::uint32_t its_row) { set(count++, its_row, its_row); }
  [[nodiscard]] Circles bounds() const { return {x, y, radius}; }
};

}  // namespace carom::detail
