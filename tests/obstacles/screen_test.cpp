// The screen rules circles out by their shadows, and then by their distances.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "obstacles/box_grid.hpp"
#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

using detail::BoxGrid;
using detail::CircleBlock;

constexpr float field_side = 1000;

/// Small pegs and tiles. Most cells have none or one, so a shadow covers few of a cell's strips.
std::vector<BoxGrid::Item> sparse_items(Vec2 corner, bool with_tiles, detail::Random& random) {
  using detail::geometry::Convex;
  std::vector<BoxGrid::Item> items;
  for (std::uint32_t id = 0; id < 100; ++id) {
    const Vec2d low{corner.x + random.uniform(0, field_side),
                    corner.y + random.uniform(0, field_side)};
    const Vec2d size{random.uniform(1, 20), random.uniform(1, 20)};
    const bool is_tile = with_tiles && id % 2 == 0;
    items.push_back(
        {is_tile ? Convex::of(detail::Box{low, low + size}) : Convex::at(low, size.x / 2), 0, id});
  }
  return items;
}

/// Between a circle and a peg or a tile. It is negative if they overlap.
double gap_between(Vec2d centre, double radius, const BoxGrid::Item& item) {
  const Vec2d low = item.hull.from;
  const Vec2d high = item.hull.to;
  return std::hypot(centre.x - std::clamp(centre.x, low.x, high.x),
                    centre.y - std::clamp(centre.y, low.y, high.y)) -
         radius - item.hull.radius;
}

}  // namespace

TEST_CASE("The screen marks every circle that touches an obstacle, and none that is far from all",
          "[obstacles]") {
  const Simd level = GENERATE(from_range(simd_levels()));
  const bool with_tiles = GENERATE(false, true);
  const float offset = GENERATE(0.0F, -5000.0F);
  // From narrower than a strip, which is a tenth of a cell, to wider than a cell.
  const float largest = GENERATE(1.0F, 10.0F, 40.0F);
  CAPTURE(level, with_tiles, offset, largest);

  detail::Random random(1);
  const std::vector<BoxGrid::Item> items = sparse_items({offset, offset}, with_tiles, random);
  BoxGrid grid;
  grid.build(items);

  int touching = 0;
  int missed = 0;
  int needless = 0;
  for (const BoxGrid::Item& target : items) {
    // All around one item, so that many graze it.
    CircleBlock block;
    block.fill({0, CircleBlock::capacity}, [&](std::size_t /*at*/) {
      const float radius = random.uniform(largest / 10, largest);
      const detail::Box around = target.bounds().grown(1.5 * double{radius});
      const auto between = [&](double low, double high) {
        return random.uniform(static_cast<float>(low), static_cast<float>(high));
      };
      return detail::Ball{between(around.low.x, around.high.x),
                          between(around.low.y, around.high.y), radius};
    });
    detail::Marks marks;
    grid.mark_near(level, block, CircleBlock::capacity, marks);

    for (std::uint32_t at = 0; at < CircleBlock::capacity; ++at) {
      const bool is_marked = (marks.near[at / 64] >> (at % 64) & 1U) != 0;
      double least_gap = HUGE_VAL;
      for (const BoxGrid::Item& item : items) {
        const double gap = gap_between({block.x[at], block.y[at]}, block.radius[at], item);
        least_gap = std::min(least_gap, gap);
        if (gap > 0) continue;
        ++touching;
        const detail::Few& few = marks.few[at];
        if (!is_marked || (few.is_known() && few.first != item.id && few.second != item.id))
          ++missed;
      }
      // For rounding, the screen adds 1/64 to a radius, and some float32 steps of the position.
      if (is_marked && least_gap > double{block.radius[at]} / 64 + 0.05) ++needless;
    }
  }
  REQUIRE(touching > 5000);
  CHECK(missed == 0);
  CHECK(needless == 0);
}

}  // namespace carom::test
