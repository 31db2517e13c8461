#pragma once

#include <array>
#include <cstdint>

namespace carom::detail {

/// Sorts circles into classes, of which only some pairs can meet. The grid keeps classes apart and
/// never compares two that cannot, so a crowd that ignores itself costs nothing to search.
struct LayerClasses {
  static constexpr std::uint32_t most = 64;

  /// Each row's class, in the order before the sort. Null puts all rows in class 0.
  const std::uint8_t* of_row = nullptr;
  /// Bit b of entry a is set if classes a and b ignore each other. Symmetric.
  std::array<std::uint64_t, most> ignores{};

  [[nodiscard]] std::uint8_t of(std::uint32_t row) const {
    return of_row == nullptr ? std::uint8_t{0} : of_row[row];
  }
  [[nodiscard]] bool meet(std::uint8_t a, std::uint8_t b) const {
    return ((ignores[a] >> b) & 1U) == 0;
  }
};

}  // namespace carom::detail
