// Masks from images and from bytes.

#include "geometry/bitmap.hpp"

#include <algorithm>
#include <atomic>

#include "platform/dispatch.hpp"
#include "platform/fail.hpp"

namespace carom {
namespace {

using detail::fail;
using detail::geometry::Bitmap;
using detail::geometry::MaskKernels;

void check_sides(int width, int height) {
  if (std::min(width, height) < 0 || std::max(width, height) > Bitmap::longest_side) {
    fail("the mask's size is ", width, " by ", height, ", but each must be from 0 to 32768");
  }
}

/// Returns the stride.
std::size_t check_image(std::size_t bytes, std::size_t channels, int width, int height,
                        const MaskOptions& options) {
  check_sides(width, height);
  if (options.threshold < 0 || options.threshold > 255) {
    fail("threshold is ", options.threshold, ", but must be from 0 to 255");
  }
  const std::size_t row = static_cast<std::size_t>(width) * channels;
  const std::size_t stride = options.stride == 0 ? row : options.stride;
  if (stride < row) fail("stride is ", stride, ", but a row has ", row, " bytes");
  if (row > 0 && height > 0 &&
      (bytes < row || (bytes - row) / stride < static_cast<std::size_t>(height - 1))) {
    fail("there are ", bytes, " bytes, which is too few for ", height, " rows of ", row,
         " with a stride of ", stride);
  }
  return stride;
}

void add_pixel(Bitmap& bitmap, int x, int y) {
  bitmap.flip(x, y);
  std::vector<Bitmap::Run>& runs = bitmap.rows[static_cast<std::size_t>(y)];
  if (runs.empty() || runs.back().end != x) runs.push_back({static_cast<std::uint16_t>(x), 0});
  runs.back().end = static_cast<std::uint16_t>(x + 1);
  ++bitmap.count;
}

std::uint64_t new_stamp() {
  static constinit std::atomic<std::uint64_t> last = 0;
  return ++last;
}

/// `is_set` takes a column and a row.
template <class IsSet>
Mask from_pixels(int width, int height, const IsSet& is_set) {
  Bitmap bitmap;
  bitmap.kernel = &detail::kernels<MaskKernels>(detail::usable_level(Simd::best));
  bitmap.width = width;
  bitmap.height = height;
  bitmap.words.resize(bitmap.band_start((width + Bitmap::word_bits - 1) / Bitmap::word_bits + 1));
  bitmap.rows.resize(static_cast<std::size_t>(height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (is_set(static_cast<std::size_t>(x), static_cast<std::size_t>(y))) add_pixel(bitmap, x, y);
    }
  }
  bitmap.find_bounds();
  return Bitmap::shared(std::move(bitmap));
}

Mask from_last_channel(std::span<const std::uint8_t> bytes, std::size_t channels, int width,
                       int height, const MaskOptions& options) {
  const std::size_t stride = check_image(bytes.size(), channels, width, height, options);
  return from_pixels(width, height, [&](std::size_t x, std::size_t y) {
    return bytes[y * stride + (x + 1) * channels - 1] > options.threshold;
  });
}

std::size_t packed_row_bytes(int width) { return static_cast<std::size_t>(width) / 8 + 1; }

}  // namespace

constinit const Bitmap Bitmap::none;

void Bitmap::find_bounds() {
  low = high = {};
  for (int y = 0; y < height; ++y) {
    const std::span<const Run> runs = runs_of(y);
    if (runs.empty()) continue;
    if (high.y == 0) low = {runs.front().begin, y};
    low.x = std::min<int>(low.x, runs.front().begin);
    high = {std::max<int>(high.x, runs.back().end), y + 1};
  }
}

Mask Bitmap::shared(Bitmap bitmap) {
  bitmap.stamp = new_stamp();
  Mask mask;
  mask.bitmap_ = std::make_shared<Bitmap>(std::move(bitmap));
  return mask;
}

Bitmap& Bitmap::to_change(Mask& mask) {
  if (mask.bitmap_.use_count() != 1) mask = shared(of(mask));
  // Letting go of a copy orders this thread after any other that has just let go of its own.
  static_cast<void>(Mask(mask));
  Bitmap& own = *mask.bitmap_;
  own.stamp = new_stamp();
  return own;
}

std::vector<std::uint8_t> Bitmap::packed() const {
  std::vector<std::uint8_t> bytes;
  for (std::size_t row = 0; row < static_cast<std::size_t>(height); ++row) {
    for (int column = 0; column <= width; column += 8) {
      const std::uint64_t word = words[band_start(column / word_bits) + row];
      bytes.push_back(static_cast<std::uint8_t>(word >> column % word_bits));
    }
  }
  return bytes;
}

Mask Bitmap::unpacked(std::span<const std::uint8_t> bytes, int width, int height) {
  check_sides(width, height);
  const std::size_t stride = packed_row_bytes(width);
  if (bytes.size() != stride * static_cast<std::size_t>(height)) {
    fail("a mask of ", width, " by ", height, " cannot have ", bytes.size(), " bytes");
  }
  return from_pixels(width, height, [&](std::size_t x, std::size_t y) {
    return (bytes[y * stride + x / 8] >> x % 8 & 1) != 0;
  });
}

Mask Mask::from_alpha(std::span<const std::uint8_t> alpha, int width, int height,
                      const MaskOptions& options) {
  return from_last_channel(alpha, 1, width, height, options);
}

Mask Mask::from_rgba(std::span<const std::uint8_t> rgba, int width, int height,
                     const MaskOptions& options) {
  return from_last_channel(rgba, 4, width, height, options);
}

}  // namespace carom
