#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace carom::detail {

/// Rows from `begin` up to, but not including, `end`.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return end <= begin; }

  [[nodiscard]] bool holds(std::uint32_t row) const { return row - begin < size(); }

  /// How many pieces of `length` rows it takes to cover the range.
  [[nodiscard]] std::uint32_t pieces(std::uint32_t length) const {
    return (size() + length - 1) / length;
  }
  [[nodiscard]] Range piece(std::size_t number, std::uint32_t length) const {
    const std::uint32_t first = begin + static_cast<std::uint32_t>(number) * length;
    return {first, std::min(end, first + length)};
  }
  /// One of `count` slices of about equal length.
  [[nodiscard]] Range slice(std::size_t number, std::size_t count) const {
    const auto edge = [&](std::uint64_t at) {
      return begin + static_cast<std::uint32_t>(size() * at / count);
    };
    return {edge(number), edge(number + 1)};
  }
};

inline Range intersection(Range a, Range b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}

}  // namespace carom::detail
