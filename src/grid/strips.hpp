#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <carom/pair_finder.hpp>

#include "grid/grid.hpp"
#include "platform/buffer.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Consecutive sorted rows of one group, which is a strip of cells, and the work of one task.
struct alignas(64) Strip {
  Range rows;
  std::uint32_t group = 0;
  /// As sorted rows. `a` is in this strip; `b` may be anywhere.
  Buffer<Pair> pairs;
};

/// Strips are cut by count, so they balance however the circles lie, and never by thread count.
class Strips {
 public:
  /// Covers a sorted grid with strips that have no pairs yet.
  void cut(const Grid& grid, std::uint32_t fewest_tile_rows);

  [[nodiscard]] std::size_t size() const { return count_; }
  /// There can be this many without an allocation.
  [[nodiscard]] std::size_t capacity() const { return strips_.size(); }
  [[nodiscard]] Strip& operator[](std::size_t number) { return strips_[number]; }
  [[nodiscard]] const Strip& operator[](std::size_t number) const { return strips_[number]; }
  [[nodiscard]] std::span<const Strip> all() const { return {strips_.data(), count_}; }
  [[nodiscard]] std::uint64_t pair_count() const;

  /// The rows in a strip of the first group: a power of two. All rows make at most `most_tiles`
  /// tiles of this many.
  [[nodiscard]] std::uint32_t tile_rows() const { return tile_rows_; }
  static constexpr std::uint32_t most_tiles = 256;

 private:
  /// Strips beyond `count_` keep their memory.
  std::vector<Strip> strips_;
  std::size_t count_ = 0;
  std::uint32_t tile_rows_ = 0;
};

}  // namespace carom::detail
