#include "geometry/contour.hpp"

#include <array>
#include <bit>

#include "platform/small_vector.hpp"

namespace carom::detail::geometry {
namespace {

/// Each averages a point with its two neighbours, so together they blur over about 4 points.
constexpr int smoothings = contour_reach - 7;
/// How far a point may go on each axis.
constexpr double leeway = 0.49;
/// A line may miss the points that it replaces by this much.
constexpr double straightness = 1.0 / 32;

constexpr std::array<Pixel, 4> outwards{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The side of a set pixel that faces a clear one.
struct Edge {
  Pixel pixel;
  /// A place among `outwards`.
  std::size_t side;

  /// The next along the outline, for a `turn` of 1, or the one before, for 3. Pixels that share
  /// only a corner are joined, so that a slanting line has no gaps.
  [[nodiscard]] Edge beside(const Bitmap& bitmap, std::size_t turn) const {
    const Pixel along = outwards[(side + turn) % 4];
    const Pixel ahead{pixel.x + along.x, pixel.y + along.y};
    const Pixel aslant{ahead.x + outwards[side].x, ahead.y + outwards[side].y};
    if (bitmap.at(aslant.x, aslant.y)) return {aslant, (side + 4 - turn) % 4};
    return bitmap.at(ahead.x, ahead.y) ? Edge{ahead, side} : Edge{pixel, (side + turn) % 4};
  }
};

struct Knot {
  Vec2d at;
  Box room;
};

/// Whether the outline turns after this edge, between two straight runs. In a stair, one of the two
/// has a single pixel.
bool ends_at_corner(const Bitmap& bitmap, Edge edge) {
  const auto is_straight = [&](Edge from, std::size_t turn) {
    const Edge second = from.beside(bitmap, turn);
    return second.side == from.side && second.beside(bitmap, turn).side == from.side;
  };
  const Edge next = edge.beside(bitmap, 1);
  return next.side != edge.side && is_straight(edge, 3) && is_straight(next, 1);
}

Knot knot_of(const Bitmap& bitmap, Edge edge) {
  const Vec2d out{static_cast<double>(outwards[edge.side].x),
                  static_cast<double>(outwards[edge.side].y)};
  const Vec2d middle = Vec2d{edge.pixel.x + 0.5, edge.pixel.y + 0.5} + out / 2;
  if (const Vec2d end = middle + turned(out) / 2; ends_at_corner(bitmap, edge))
    return {end, {end, end}};
  return {middle, Box{middle, middle}.grown(leeway)};
}

/// Afterwards, those further than `smoothings` from both ends are as in any longer row.
void smooth(std::span<Knot> knots) {
  for (std::size_t done = 1; done <= smoothings; ++done) {
    Vec2d before = knots[done - 1].at;
    for (std::size_t at = done; at + done < knots.size(); ++at) {
      Knot& knot = knots[at];
      const Vec2d mean = (before + knots[at + 1].at) / 4 + knot.at / 2;
      before = knot.at;
      knot.at = higher(knot.room.low, lower(knot.room.high, mean));
    }
  }
}

/// Douglas and Peucker's way: a line is cut at the point that it misses most.
void join_up(std::span<const Knot> knots, FunctionRef<void(Vec2d, Vec2d)> visit) {
  const Convex line{Convex::Kind::segment, knots.front().at, knots.back().at};
  double worst = straightness * straightness;
  std::size_t cut = 0;
  for (std::size_t at = 1; at + 1 < knots.size(); ++at) {
    const Vec2d miss = knots[at].at - nearest_on_core(line, knots[at].at);
    if (dot(miss, miss) <= worst) continue;
    worst = dot(miss, miss);
    cut = at;
  }
  if (cut == 0) {
    visit(line.from, line.to);
    return;
  }
  join_up(knots.first(cut + 1), visit);
  join_up(knots.subspan(cut), visit);
}

/// The edges of a tile that have not been traced yet: by side and row, a bit for each column.
class OpenEdges {
 public:
  OpenEdges(const Bitmap& bitmap, Pixel corner) : corner_(corner) {
    const auto row_at = [&](int y) {
      if (y < 0 || y >= bitmap.height) return std::uint32_t{0};
      const std::uint64_t word =
          bitmap
              .words[bitmap.band_start(corner.x / Bitmap::word_bits) + static_cast<std::size_t>(y)];
      return static_cast<std::uint32_t>(word >> corner.x % Bitmap::word_bits);
    };
    for (std::size_t row = 0; row < contour_tile; ++row) {
      const int y = corner.y + static_cast<int>(row);
      const std::uint32_t own = row_at(y);
      if (own == 0) continue;
      bits_[0][row] = own & ~(own >> 1U | (bitmap.at(corner.x + contour_tile, y) ? 1U << 31U : 0));
      bits_[1][row] = own & ~row_at(y + 1);
      bits_[2][row] = own & ~(own << 1U | (bitmap.at(corner.x - 1, y) ? 1U : 0));
      bits_[3][row] = own & ~row_at(y - 1);
    }
  }

  [[nodiscard]] std::optional<Edge> first() const {
    for (std::size_t side = 0; side < bits_.size(); ++side) {
      for (int y = corner_.y; const std::uint32_t row : bits_[side]) {
        if (row != 0) return Edge{{corner_.x + std::countr_zero(row), y}, side};
        ++y;
      }
    }
    return std::nullopt;
  }

  /// Returns whether it was open.
  bool close(Edge edge) {
    const auto column = static_cast<std::uint32_t>(edge.pixel.x - corner_.x);
    const auto row = static_cast<std::uint32_t>(edge.pixel.y - corner_.y);
    if (std::max(column, row) >= contour_tile || (bits_[edge.side][row] >> column & 1U) == 0)
      return false;
    bits_[edge.side][row] ^= 1U << column;
    return true;
  }

 private:
  Pixel corner_;
  std::array<std::array<std::uint32_t, contour_tile>, 4> bits_{};
};

}  // namespace

void trace_tile(const Bitmap& bitmap, Pixel tile, FunctionRef<void(Vec2d, Vec2d)> visit) {
  OpenEdges open(bitmap, {tile.x * contour_tile, tile.y * contour_tile});
  SmallVector<Knot, 160> knots;
  while (const std::optional<Edge> seed = open.first()) {
    // The stretch of open edges around it. Each stands for the line to the next.
    open.close(*seed);
    std::size_t count = 1;
    for (Edge next = seed->beside(bitmap, 1); open.close(next); next = next.beside(bitmap, 1))
      ++count;
    Edge edge = seed->beside(bitmap, 3);
    for (; open.close(edge); edge = edge.beside(bitmap, 3)) ++count;

    for (int more = 1; more < smoothings; ++more) edge = edge.beside(bitmap, 3);
    knots.clear();
    for (std::size_t at = 0; at <= count + 2 * std::size_t{smoothings};
         ++at, edge = edge.beside(bitmap, 1))
      knots.push_back(knot_of(bitmap, edge));
    smooth(knots.items());
    join_up(knots.items().subspan(smoothings, count + 1), visit);
  }
}

int count_set_around(const Bitmap& bitmap, Vec2d point) {
  if (!(point.x >= -1 && point.y >= -1 && point.x <= bitmap.width && point.y <= bitmap.height))
    return 0;
  const Pixel middle{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
  int count = 0;
  for (int place = 0; place < 9; ++place)
    count += bitmap.at(middle.x + place % 3 - 1, middle.y + place / 3 - 1) ? 1 : 0;
  return count;
}

}  // namespace carom::detail::geometry
