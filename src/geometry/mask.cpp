// What a mask says of itself, and of its overlap with another.

#include <algorithm>
#include <bit>

#include <carom/mask.hpp>

#include "geometry/bitmap.hpp"
#include "geometry/mask_kernels.hpp"

namespace carom {
namespace {

using detail::geometry::Bitmap;
using detail::geometry::Overlay;

/// Calls `visit(overlay, its first pixel in own)` where the bounds of the two meet, until that
/// returns true.
template <class Visit>
bool any_overlay(const Bitmap& own, const Bitmap& other, Pixel offset, const Visit& visit) {
  const int dx = std::clamp(offset.x, -Bitmap::longest_side, Bitmap::longest_side);
  const int dy = std::clamp(offset.y, -Bitmap::longest_side, Bitmap::longest_side);
  const Pixel low{std::max(own.low.x, other.low.x + dx), std::max(own.low.y, other.low.y + dy)};
  const Pixel high{std::min(own.high.x, other.high.x + dx),
                   std::min(own.high.y, other.high.y + dy)};
  if (low.x >= high.x || low.y >= high.y) return false;

  constexpr int bits = Bitmap::word_bits;
  for (int band = low.x / bits; band * bits < high.x; ++band) {
    const int beyond = (band + 1) * bits - dx;  // Positive, so that dividing rounds down.
    const std::uint64_t* const theirs = other.words.data() + (low.y - dy);
    const Overlay overlay{
        own.words.data() + own.band_start(band) + low.y,
        theirs + other.band_start(beyond / bits - 1), theirs + other.band_start(beyond / bits),
        static_cast<std::uint32_t>(beyond % bits), static_cast<std::uint32_t>(high.y - low.y)};
    if (visit(overlay, Pixel{band * bits, low.y})) return true;
  }
  return false;
}

}  // namespace

Mask::Mask() = default;

int Mask::width() const { return Bitmap::of(*this).width; }
int Mask::height() const { return Bitmap::of(*this).height; }
int Mask::count() const { return Bitmap::of(*this).count; }

bool Mask::at(Pixel pixel) const { return Bitmap::of(*this).at(pixel.x, pixel.y); }

Rect Mask::bounds() const {
  const Pixel low = Bitmap::of(*this).low;
  const Pixel high = Bitmap::of(*this).high;
  return {static_cast<float>(low.x), static_cast<float>(low.y), static_cast<float>(high.x - low.x),
          static_cast<float>(high.y - low.y)};
}

bool Mask::overlaps(const Mask& other, Pixel offset) const {
  return any_overlay(Bitmap::of(*this), Bitmap::of(other), offset,
                     [&](const Overlay& overlay, Pixel) {
                       return bitmap_->kernel->first_shared(overlay).pixels != 0;
                     });
}

std::optional<Pixel> Mask::first_overlap(const Mask& other, Pixel offset) const {
  std::optional<Pixel> first;
  any_overlay(Bitmap::of(*this), Bitmap::of(other), offset, [&](Overlay overlay, Pixel start) {
    if (first) overlay.rows = static_cast<std::uint32_t>(first->y - start.y);
    if (const auto [row, pixels] = bitmap_->kernel->first_shared(overlay); row < overlay.rows) {
      first = Pixel{start.x + std::countr_zero(pixels), start.y + static_cast<int>(row)};
    }
    return first && first->y == start.y;
  });
  return first;
}

int Mask::overlap_area(const Mask& other, Pixel offset) const {
  std::uint32_t area = 0;
  any_overlay(Bitmap::of(*this), Bitmap::of(other), offset, [&](const Overlay& overlay, Pixel) {
    area += bitmap_->kernel->count_shared(overlay);
    return false;
  });
  return static_cast<int>(area);
}

bool operator==(const Mask& a, const Mask& b) {
  return a.bitmap_ == b.bitmap_ || (a.width() == b.width() && a.height() == b.height() &&
                                    a.count() == b.count() && a.overlap_area(b, {}) == a.count());
}

}  // namespace carom
