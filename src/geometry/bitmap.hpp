#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <carom/mask.hpp>

#include "geometry/mask_kernels.hpp"

namespace carom::detail::geometry {

/// A mask's pixels, twice: as bits to meet other masks, and as runs to meet other shapes.
struct Bitmap {
  /// So that an area fits an int, and a column 16 bits.
  static constexpr int longest_side = 32'768;
  static constexpr int word_bits = 64;
  /// Rows of zeros after each band, for a kernel to read into.
  static constexpr std::size_t padding = 16;

  /// Set pixels side by side in a row.
  struct Run {
    std::uint16_t begin;
    std::uint16_t end;
  };

  /// The best that this CPU runs.
  const MaskKernels* kernel = nullptr;
  int width = 0;
  int height = 0;
  int count = 0;
  /// Around the set pixels; `high` is beyond the last.
  Pixel low;
  Pixel high;

  /// A *band* is 64 columns, with a word for each row. Its lowest bit is the first column. There is
  /// a band of zeros on either side.
  std::vector<std::uint64_t> words;
  std::vector<std::vector<Run>> rows;
  /// No other pixels have had this one, in this process. It is never 0, but for a default mask.
  std::uint64_t stamp = 0;

  [[nodiscard]] std::size_t band_start(int band) const {
    return static_cast<std::size_t>(band + 1) * (static_cast<std::size_t>(height) + padding);
  }
  [[nodiscard]] std::span<const Run> runs_of(int row) const {
    return rows[static_cast<std::size_t>(row)];
  }
  [[nodiscard]] bool at(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height &&
           (words[band_start(x / word_bits) + static_cast<std::size_t>(y)] >> x % word_bits & 1U) !=
               0;
  }
  /// Only in `words`.
  void flip(int x, int y) {
    words[band_start(x / word_bits) + static_cast<std::size_t>(y)] ^= std::uint64_t{1}
                                                                      << x % word_bits;
  }
  /// From `rows`.
  void find_bounds();

  /// Row by row, in `width / 8 + 1` bytes each, with the first column in the lowest bit.
  [[nodiscard]] std::vector<std::uint8_t> packed() const;
  /// Throws `Error` if the bytes do not suit that size.
  static Mask unpacked(std::span<const std::uint8_t> bytes, int width, int height);

  /// That of a default mask.
  static const Bitmap none;

  static const Bitmap& of(const Mask& mask) { return mask.bitmap_ ? *mask.bitmap_ : none; }
  static Mask shared(Bitmap bitmap);
  /// The mask's pixels, with a new stamp. If another mask shares them, they are copied first.
  static Bitmap& to_change(Mask& mask);
};

}  // namespace carom::detail::geometry
