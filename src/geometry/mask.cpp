#include <algorithm>
#include <bit>

#include <carom/mask.hpp>

#include "geometry/bitmap.hpp"
#include "geometry/mask_kernels.hpp"
#include "platform/dispatch.hpp"
#include "platform/fail.hpp"

namespace carom {
namespace {

using detail::fail;
using detail::geometry::Bitmap;
using detail::geometry::Crossing;
using detail::geometry::MaskKernels;

/// So that an area fits an int, and a column 16 bits.
constexpr int longest_side = 32'768;

void check_sides(int width, int height) {
  if (std::min(width, height) < 0 || std::max(width, height) > longest_side) {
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
  const std::size_t word = bitmap.band_start(x / Bitmap::word_bits) + static_cast<std::size_t>(y);
  bitmap.words[word] |= std::uint64_t{1} << (x % Bitmap::word_bits);
  if (bitmap.runs.size() == bitmap.row_starts.back() || bitmap.runs.back().end != x) {
    bitmap.runs.push_back({static_cast<std::uint16_t>(x), 0});
  }
  bitmap.runs.back().end = static_cast<std::uint16_t>(x + 1);
  if (bitmap.count++ == 0) bitmap.low = {x, y};
  bitmap.low.x = std::min(bitmap.low.x, x);
  bitmap.high = {std::max(bitmap.high.x, x + 1), y + 1};
}

/// `is_set` takes a column and a row.
template <class IsSet>
Mask from_pixels(int width, int height, const IsSet& is_set) {
  Bitmap bitmap;
  bitmap.kernel = &detail::kernels<MaskKernels>(detail::usable_level(Simd::best));
  bitmap.width = width;
  bitmap.height = height;
  bitmap.words.resize(bitmap.band_start((width + Bitmap::word_bits - 1) / Bitmap::word_bits + 1));
  bitmap.row_starts.push_back(0);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (is_set(static_cast<std::size_t>(x), static_cast<std::size_t>(y))) add_pixel(bitmap, x, y);
    }
    bitmap.row_starts.push_back(static_cast<std::uint32_t>(bitmap.runs.size()));
  }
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

/// Calls `visit(crossing, its first pixel in own)` where the bounds of the two meet, until that
/// returns true.
template <class Visit>
bool any_crossing(const Bitmap& own, const Bitmap& other, Pixel offset, const Visit& visit) {
  const int dx = std::clamp(offset.x, -longest_side, longest_side);
  const int dy = std::clamp(offset.y, -longest_side, longest_side);
  const Pixel low{std::max(own.low.x, other.low.x + dx), std::max(own.low.y, other.low.y + dy)};
  const Pixel high{std::min(own.high.x, other.high.x + dx),
                   std::min(own.high.y, other.high.y + dy)};
  if (low.x >= high.x || low.y >= high.y) return false;

  constexpr int bits = Bitmap::word_bits;
  for (int band = low.x / bits; band * bits < high.x; ++band) {
    const int beyond = (band + 1) * bits - dx;  // Positive, so that dividing rounds down.
    const std::uint64_t* const theirs = other.words.data() + (low.y - dy);
    const Crossing crossing{
        own.words.data() + own.band_start(band) + low.y,
        theirs + other.band_start(beyond / bits - 1), theirs + other.band_start(beyond / bits),
        static_cast<std::uint32_t>(beyond % bits), static_cast<std::uint32_t>(high.y - low.y)};
    if (visit(crossing, Pixel{band * bits, low.y})) return true;
  }
  return false;
}

}  // namespace

constinit const Bitmap Bitmap::none;

Mask::Mask() = default;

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

int Mask::width() const { return Bitmap::of(*this).width; }
int Mask::height() const { return Bitmap::of(*this).height; }
int Mask::count() const { return Bitmap::of(*this).count; }

bool Mask::at(Pixel pixel) const {
  const Bitmap& bitmap = Bitmap::of(*this);
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= bitmap.width || pixel.y >= bitmap.height)
    return false;
  const std::size_t band = bitmap.band_start(pixel.x / Bitmap::word_bits);
  return ((bitmap.words[band + static_cast<std::size_t>(pixel.y)] >>
           (pixel.x % Bitmap::word_bits)) &
          1U) != 0;
}

Rect Mask::bounds() const {
  const Pixel low = Bitmap::of(*this).low;
  const Pixel high = Bitmap::of(*this).high;
  return {static_cast<float>(low.x), static_cast<float>(low.y), static_cast<float>(high.x - low.x),
          static_cast<float>(high.y - low.y)};
}

bool Mask::overlaps(const Mask& other, Pixel offset) const {
  return any_crossing(Bitmap::of(*this), Bitmap::of(other), offset,
                      [&](const Crossing& crossing, Pixel) {
                        return bitmap_->kernel->first_shared(crossing).pixels != 0;
                      });
}

std::optional<Pixel> Mask::first_overlap(const Mask& other, Pixel offset) const {
  std::optional<Pixel> first;
  any_crossing(Bitmap::of(*this), Bitmap::of(other), offset, [&](Crossing crossing, Pixel start) {
    if (first) crossing.rows = static_cast<std::uint32_t>(first->y - start.y);
    if (const auto [row, pixels] = bitmap_->kernel->first_shared(crossing); row < crossing.rows) {
      first = Pixel{start.x + std::countr_zero(pixels), start.y + static_cast<int>(row)};
    }
    return first && first->y == start.y;
  });
  return first;
}

int Mask::overlap_area(const Mask& other, Pixel offset) const {
  std::uint32_t area = 0;
  any_crossing(Bitmap::of(*this), Bitmap::of(other), offset, [&](const Crossing& crossing, Pixel) {
    area += bitmap_->kernel->count_shared(crossing);
    return false;
  });
  return static_cast<int>(area);
}

bool operator==(const Mask& a, const Mask& b) {
  return a.bitmap_ == b.bitmap_ || (a.width() == b.width() && a.height() == b.height() &&
                                    a.count() == b.count() && a.overlap_area(b, {}) == a.count());
}

}  // namespace carom
