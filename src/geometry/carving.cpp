#include "geometry/carving.hpp"

#include "geometry/bitmap.hpp"
#include "geometry/pieces.hpp"

namespace carom::detail::geometry {
namespace {

using Runs = std::vector<Bitmap::Run>;

struct PaintedRow {
  int y;
  /// The pixels that change.
  Runs flipped;
  /// All of the row, afterwards.
  Runs runs;
};

/// The pixels that just one of the two has.
Runs exclusive_runs(std::span<const Bitmap::Run> a, std::span<const Bitmap::Run> b) {
  std::vector<std::uint16_t> edges;
  for (const auto runs : {a, b}) {
    for (const auto [begin, end] : runs) edges.insert(edges.end(), {begin, end});
  }
  std::ranges::sort(edges);
  Runs runs;
  for (std::size_t at = 0; at < edges.size(); at += 2) {
    if (edges[at] == edges[at + 1]) continue;
    if (!runs.empty() && runs.back().end == edges[at])
      runs.back().end = edges[at + 1];
    else
      runs.push_back({edges[at], edges[at + 1]});
  }
  return runs;
}

std::vector<PaintedRow> rows_to_paint(const PlacedMask& placed, const Shape& shape, bool value) {
  const Bitmap& bitmap = Bitmap::of(placed.mask);
  const double size = placed.pixel_size;
  const Vec2d first = widened(placed.corner) + Vec2d{size, size} / 2;
  // The pixels, of so many, whose centres lie from one place to another.
  const auto between = [&](double from, double to, int count) {
    return std::pair(static_cast<int>(std::clamp<double>(std::ceil(from / size), 0, count)),
                     static_cast<int>(std::clamp<double>(std::floor(to / size) + 1, 0, count)));
  };
  const Box bounds = hull_of(shape).bounds().moved(-first);
  const auto [left, right] = between(bounds.low.x, bounds.high.x, bitmap.width);
  const auto [top, bottom] = between(bounds.low.y, bounds.high.y, bitmap.height);

  std::vector<PaintedRow> rows;
  for (int y = top; y < bottom; ++y) {
    const double height = first.y + y * size;
    Runs flipped;
    const Box line{{first.x + left * size, height}, {first.x + right * size, height}};
    for_each_piece(shape, line, {}, [&](const Convex& piece) {
      const Box own = piece.bounds().moved(-first);
      const auto [begin, end] = between(own.low.x, own.high.x, bitmap.width);
      for (int x = begin; x < end; ++x) {
        if (bitmap.at(x, y) == value ||
            !overlaps(piece, Convex::at({first.x + x * size, height}), Touching::ignored))
          continue;
        if (flipped.empty() || flipped.back().end != x)
          flipped.push_back({static_cast<std::uint16_t>(x), 0});
        flipped.back().end = static_cast<std::uint16_t>(x + 1);
      }
      return go_on;
    });
    if (flipped.empty()) continue;
    Runs runs = exclusive_runs(bitmap.runs_of(y), flipped);
    rows.push_back({y, std::move(flipped), std::move(runs)});
  }
  return rows;
}

}  // namespace

PixelBox paint(PlacedMask& placed, const Shape& shape, bool value) {
  if (placed.pixel_size == 0) return {};
  std::vector<PaintedRow> rows = rows_to_paint(placed, shape, value);
  if (rows.empty()) return {};

  Bitmap& bitmap = Bitmap::to_change(placed.mask);
  const bool was_empty = bitmap.count == 0;
  PixelBox changed{{bitmap.width, rows.front().y}, {0, rows.back().y + 1}};
  for (PaintedRow& row : rows) {
    for (const auto [begin, end] : row.flipped) {
      for (int x = begin; x < end; ++x) bitmap.flip(x, row.y);
      bitmap.count += value ? end - begin : begin - end;
      changed.low.x = std::min<int>(changed.low.x, begin);
      changed.high.x = std::max<int>(changed.high.x, end);
    }
    bitmap.rows[static_cast<std::size_t>(row.y)].swap(row.runs);
  }
  if (was_empty || changed.low.x <= bitmap.low.x || changed.low.y <= bitmap.low.y ||
      changed.high.x >= bitmap.high.x || changed.high.y >= bitmap.high.y) {
    bitmap.find_bounds();
  }
  return changed;
}

}  // namespace carom::detail::geometry
