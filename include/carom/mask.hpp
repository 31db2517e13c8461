#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <carom/rect.hpp>
#include <carom/vec2.hpp>

namespace carom {

namespace detail::geometry {
struct Bitmap;
}

/// A column and a row, or an offset in whole pixels. Final.
struct Pixel {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// For `Mask::from_alpha` and `from_rgba`.
struct MaskOptions {
  /// Bytes from the start of one row to that of the next. 0 stands for rows with no gap.
  std::size_t stride = 0;
  /// A pixel is set if its alpha is above this, which is from 0 to 255.
  int threshold = 127;
};

/// The solid pixels of an image. It never changes, and copies share their pixels, so many colliders
/// and threads can use one. `PlacedMask` makes it a shape.
class Mask {
 public:
  /// Has no pixels.
  Mask();

  /// Row by row, with one byte a pixel, or four with alpha last. The bytes are not kept. Throws
  /// `Error` if a side is outside 0 to 32,768, an option is out of range, or there are too few
  /// bytes.
  [[nodiscard]] static Mask from_alpha(std::span<const std::uint8_t> alpha, int width, int height,
                                       const MaskOptions& options = {});
  [[nodiscard]] static Mask from_rgba(std::span<const std::uint8_t> rgba, int width, int height,
                                      const MaskOptions& options = {});

  /// In pixels, as is all below.
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// Whether that pixel is set. None is, outside the image.
  [[nodiscard]] bool at(Pixel pixel) const;
  /// The number of set pixels.
  [[nodiscard]] int count() const;
  /// The smallest rectangle around them.
  [[nodiscard]] Rect bounds() const;
  /// The corners of a closed loop along the pixels' edges, for each island and each hole. Pixels
  /// that share only a corner are not joined. Islands turn from +x toward +y, and holes the other
  /// way.
  [[nodiscard]] std::vector<std::vector<Vec2>> outline() const;

  // `offset` is the other's corner minus this one's.

  /// Whether some pixel is set in both.
  [[nodiscard]] bool overlaps(const Mask& other, Pixel offset) const;
  /// The first pixel of this mask, row by row, that is set in both.
  [[nodiscard]] std::optional<Pixel> first_overlap(const Mask& other, Pixel offset) const;
  /// The number of pixels that are set in both.
  [[nodiscard]] int overlap_area(const Mask& other, Pixel offset) const;

  /// Compares the sizes and the pixels.
  friend bool operator==(const Mask& a, const Mask& b);

 private:
  friend struct detail::geometry::Bitmap;
  std::shared_ptr<detail::geometry::Bitmap> bitmap_;
};

}  // namespace carom
