// Traces the outlines of a mask's pixels.

#include <carom/mask.hpp>

#include "geometry/bitmap.hpp"

namespace carom {
namespace {

/// Walks around the set pixels, from the low corner of one that has none before it in its row.
/// Calls `pass(pixel)` for each such pixel on the way.
template <class Pass>
std::vector<Vec2> trace(const Mask& mask, Pixel start, const Pass& pass) {
  // The walk keeps `pixel` on the side toward which it would turn, and a clear one on the other.
  constexpr Pixel first_heading{0, -1};
  std::vector<Vec2> corners;
  Pixel pixel = start;
  Pixel heading = first_heading;
  do {
    if (heading == first_heading) pass(pixel);
    const Pixel outward{heading.y, -heading.x};
    const Pixel ahead{pixel.x + heading.x, pixel.y + heading.y};
    const Pixel aslant{ahead.x + outward.x, ahead.y + outward.y};
    if (mask.at(ahead) && !mask.at(aslant)) {
      pixel = ahead;
      continue;
    }
    corners.push_back({static_cast<float>(pixel.x + aslant.x + 1) / 2,
                       static_cast<float>(pixel.y + aslant.y + 1) / 2});
    if (mask.at(ahead)) {
      pixel = aslant;
      heading = outward;
    } else {
      heading = {-outward.x, -outward.y};
    }
  } while (pixel != start || heading != first_heading);
  return corners;
}

}  // namespace

std::vector<std::vector<Vec2>> Mask::outline() const {
  const auto& bitmap = detail::geometry::Bitmap::of(*this);
  const auto place = [&](Pixel pixel) {
    return static_cast<std::size_t>(pixel.y) * static_cast<std::size_t>(bitmap.width) +
           static_cast<std::size_t>(pixel.x);
  };
  std::vector<bool> is_passed(place({0, bitmap.height}));
  std::vector<std::vector<Vec2>> loops;
  for (int y = bitmap.low.y; y < bitmap.high.y; ++y) {
    for (const auto run : bitmap.runs_of(y)) {
      if (is_passed[place({run.begin, y})]) continue;
      loops.push_back(
          trace(*this, {run.begin, y}, [&](Pixel pixel) { is_passed[place(pixel)] = true; }));
    }
  }
  return loops;
}

}  // namespace carom
