#include "grid/pair_search.hpp"

#include <algorithm>

#include "grid/pair_writer.hpp"
#include "grid/period.hpp"

namespace carom::detail {
namespace {

/// Pairs within a group. Each cell takes half of its neighbours: the next cell of its own line,
/// and three of the next line. Either may lie beyond the end of the ring, and so at its start.
void sweep_own_group(const Grid& grid, const Strip& strip, PairWriter& writer) {
  const Lattice& lattice = grid.groups()[strip.group].lattice;
  const auto size = static_cast<Key>(lattice.size);
  const auto stride = static_cast<Key>(lattice.stride);
  const auto first = static_cast<Key>(lattice.first_key);

  const auto sweep = [&](Key nearest, Key farthest) {
    const Range reaching{grid.starts()[first + std::max(0, -farthest)],
                         grid.starts()[first + size - std::max(0, nearest)]};
    const KeySpan ring{first, first + size - 1};
    writer.sweep(grid, {intersection(strip.rows, reaching), {nearest, farthest}, ring});
  };
  sweep(0, 1);
  sweep(stride - 1, stride + 1);
  sweep(1 - size, 1 - size);
  sweep(stride - 1 - size, stride + 1 - size);
}

/// Pairs between groups, found from the cheaper side. One giant looks up the crowd around it, but
/// a few grains among many boulders look up the boulders.
void look_up_other_groups(const Grid& grid, const Circles& circles, const Strip& strip, Vec2 period,
                          PairWriter& writer) {
  const Group& own = grid.groups()[strip.group];
  for (const Group& other : grid.groups()) {
    if (&other == &own || other.rows.empty() || !grid.meet(own, other)) continue;
    const double ours = look_up_cost(own, other);
    const double theirs = look_up_cost(other, own);
    if (ours > theirs || (ours == theirs && &own > &other)) continue;

    for_rows_as_queries(circles, strip.rows, [&](const LookUps& queries) {
      writer.look_up_all(grid, other, period, queries);
    });
  }
}

/// Pairs within a group that meet across a periodic edge. Of the two images that show such a pair,
/// the one that is shifted down finds it.
void look_across_edges(const Grid& grid, const Circles& circles, const Strip& strip, Vec2 period,
                       PairWriter& writer) {
  const Group& own = grid.groups()[strip.group];
  const auto near_high_edge = [&](float length) {
    return length > 0 ? length - 4 * own.max_radius : HUGE_VALF;
  };
  const Vec2 near{near_high_edge(period.x), near_high_edge(period.y)};
  for (std::uint32_t row = strip.rows.begin; row < strip.rows.end; ++row) {
    if (circles.x[row] < near.x && circles.y[row] < near.y) continue;
    const Ball ball = circles.at(row);
    for_each_image(period, ball, 2 * own.max_radius, [&](Ball image) {
      if (image.x < ball.x || (image.x == ball.x && image.y < ball.y)) {
        writer.look_up(grid, own, row, image);
      }
    });
  }
}

/// The oracle: each row against all later ones, with no use of the cells.
void test_every_pair(const Grid& grid, const Circles& circles, const Strip& strip, Vec2 period,
                     PairWriter& writer) {
  for (const Group& other : grid.groups()) {
    if (!grid.meet(grid.groups()[strip.group], other)) continue;
    for (std::uint32_t row = strip.rows.begin; row < strip.rows.end; ++row) {
      const Range later = intersection(other.rows, {row + 1, grid.size()});
      writer.probe_images(later, period, row, circles.at(row));
    }
  }
}

}  // namespace

double look_up_cost(const Group& queries, const Group& searched) {
  constexpr double rows_per_test = 16;
  constexpr double setup = 3;
  const double reach = double{queries.max_radius} + double{searched.max_radius};
  const double lines = 2 * reach * double{searched.lattice.per_length} + 1;
  const double tests = lines + lines * lines / rows_per_test;
  const double whole_group = searched.rows.size() / rows_per_test;
  return queries.rows.size() * (setup + std::min(tests, whole_group));
}

void find_pairs(const Executor& executor, const Grid& grid, const Circles& circles,
                const SearchOptions& options, Strips& strips) {
  strips.cut(grid, options.strip_rows);
  PairBudget budget(options.max_pairs, grid.size());
  executor.for_each(strips.size(), [&](std::size_t number) {
    Strip& strip = strips[number];
    PairWriter writer(executor.simd(), circles, strip.pairs, budget);
    if (options.broadphase == Broadphase::brute) {
      test_every_pair(grid, circles, strip, options.period, writer);
    } else {
      if (const Group& own = grid.groups()[strip.group]; grid.meet(own, own)) {
        sweep_own_group(grid, strip, writer);
        if (options.period != Vec2{})
          look_across_edges(grid, circles, strip, options.period, writer);
      }
      look_up_other_groups(grid, circles, strip, options.period, writer);
    }
    writer.finish();
  });
}

void find_pairs_of_unmarked(const Executor& executor, const Grid& grid, const Circles& circles,
                            const std::uint8_t* marks, const SearchOptions& options,
                            Strips& strips) {
  strips.cut(grid, options.strip_rows);
  PairBudget budget(options.max_pairs, grid.size());
  executor.for_each(strips.size(), [&](std::size_t number) {
    Strip& strip = strips[number];
    PairWriter writer(executor.simd(), circles, strip.pairs, budget);
    for (std::uint32_t row = strip.rows.begin; row < strip.rows.end; ++row) {
      if (marks[row] != 0) continue;
      for (const Group& other : grid.groups()) {
        if (grid.meet(grid.groups()[strip.group], other))
          writer.look_up_all(grid, other, options.period, {circles.from(row), &row, 1});
      }
    }
    writer.finish();
    // Each has found itself, and two that are unmarked each other.
    strip.pairs.keep_if([&](Pair pair) { return marks[pair.b] != 0 || pair.a < pair.b; });
  });
}

}  // namespace carom::detail
