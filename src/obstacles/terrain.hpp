#pragma once

#include <vector>

#include "geometry/carving.hpp"
#include "geometry/contour.hpp"
#include "obstacles/solid.hpp"

namespace carom::detail {

/// A solid mask, as the solver meets it: a segment for each line of its contour. They are kept by
/// tile, so that a change of some pixels costs only the tiles around them.
class Terrain {
 public:
  /// Notes that only those pixels differ between the masks with the two stamps.
  void note(const geometry::PixelBox& pixels, std::uint64_t stamp_before,
            std::uint64_t stamp_after);
  /// Becomes that mask, with its corner there at the step's start. It borrows the pixels. Each
  /// segment gets the motion and the material of `whole`.
  void follow(const PlacedMask& placed, Vec2d corner, const Solid& whole);

  /// Whether the point is inside the outline, at the step's start.
  [[nodiscard]] bool buries(Vec2d point) const;
  [[nodiscard]] double pixel_size() const { return pixel_size_; }
  /// The segments' hulls count from here.
  [[nodiscard]] Vec2d corner() const { return corner_; }

  /// Calls `visit(solid)` for at least the segments that touch the box at the step's start.
  template <class Visit>
  void search(const geometry::Box& box, const Visit& visit) const {
    const geometry::Box own = box.moved(-corner_);
    const geometry::Box pixels = geometry::Box{own.low / pixel_size_, own.high / pixel_size_}.grown(
        geometry::contour_overhang);
    for_each_tile(pixels, [&](std::size_t tile) {
      for (const Solid& solid : tiles_[tile].solids) {
        const geometry::Convex& line = solid.hull;
        if (std::min(line.from.x, line.to.x) <= own.high.x &&
            std::max(line.from.x, line.to.x) >= own.low.x &&
            std::min(line.from.y, line.to.y) <= own.high.y &&
            std::max(line.from.y, line.to.y) >= own.low.y) {
          visit(solid);
        }
      }
    });
  }

 private:
  struct Tile {
    std::vector<Solid> solids;
    bool is_stale = false;
  };

  template <class Visit>
  void for_each_tile(const geometry::Box& pixels, const Visit& visit) const {
    const auto tile_at = [](double pixel, int count) {
      return static_cast<int>(std::clamp<double>(pixel / geometry::contour_tile, 0, count));
    };
    const int right = tile_at(pixels.high.x + geometry::contour_tile, size_.x);
    const int bottom = tile_at(pixels.high.y + geometry::contour_tile, size_.y);
    for (int y = tile_at(pixels.low.y, size_.y); y < bottom; ++y) {
      for (int x = tile_at(pixels.low.x, size_.x); x < right; ++x)
        visit(static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) +
              static_cast<std::size_t>(x));
    }
  }
  void trace(std::size_t tile);

  const geometry::Bitmap* bitmap_ = nullptr;
  /// The stamp of the pixels that the tiles show, once the stale ones are traced, or 0.
  std::uint64_t stamp_ = 0;
  Vec2d corner_;
  double pixel_size_ = 1;
  /// What each segment is, but for its hull.
  Solid model_;
  /// In tiles.
  Pixel size_;
  std::vector<Tile> tiles_;
  std::vector<std::size_t> stale_;
};

/// The clearance of a point from the contour of a mask, if that comes within `reach`. With a
/// sector, only the lines count from which the normal points near that. It needs no `Terrain`, and
/// is slow.
std::optional<Clearance> clearance_of_contour(const PlacedMask& placed, Vec2d point, double reach,
                                              std::optional<std::uint32_t> sector);

}  // namespace carom::detail
