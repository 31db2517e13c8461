#include "grid/grid.hpp"

#include <atomic>

#include "grid/pair_search.hpp"
#include "grid/waves.hpp"
#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

using namespace detail;

/// A cloud, taken through the sort and the search.
struct Searched {
  explicit Searched(const Cloud& cloud, const LayerClasses& classes = {}) : origins(cloud.size()) {
    const auto source = [&](Range rows, CircleBlock& block) {
      std::copy_n(&cloud.x[rows.begin], rows.size(), block.x);
      std::copy_n(&cloud.y[rows.begin], rows.size(), block.y);
      std::copy_n(&cloud.radius[rows.begin], rows.size(), block.radius);
    };
    REQUIRE(!grid.bin(executor, cloud.size(), source, {}, classes));
    grid.sort(executor, [&](Range rows, const std::uint32_t* from) {
      std::copy_n(from, rows.size(), &origins[rows.begin]);
    });
    for (const std::uint32_t origin : origins) {
      x.push_back(cloud.x[origin]);
      y.push_back(cloud.y[origin]);
      radius.push_back(cloud.radius[origin]);
    }
    find_pairs(executor, grid, {x.data(), y.data(), radius.data()}, {}, strips);
  }

  [[nodiscard]] std::vector<Pair> pairs() const {
    std::vector<Pair> all;
    for (const Strip& strip : strips.all()) {
      for (const auto [a, b] : strip.pairs) {
        all.push_back({std::min(origins[a], origins[b]), std::max(origins[a], origins[b])});
      }
    }
    return sorted(all);
  }

  [[nodiscard]] std::uint32_t fullest_cell() const {
    std::uint32_t most = 0;
    for (std::uint32_t row = 0; row < grid.size(); ++row) {
      const Key key = grid.keys()[row];
      most = std::max(most, grid.starts()[key + 1] - grid.starts()[key]);
    }
    return most;
  }

  Executor executor{detail::Machine{}};
  Grid grid;
  Strips strips;
  std::vector<std::uint32_t> origins;
  Buffer<float> x;
  Buffer<float> y;
  Buffer<float> radius;
};

/// Touching circles of radius 1.
void add_block(Cloud& cloud, Vec2 corner, int columns, int lines) {
  for (int line = 0; line < lines; ++line) {
    for (int column = 0; column < columns; ++column) cloud.add(corner + Vec2(column, line) * 2, 1);
  }
}

}  // namespace

TEST_CASE("The sort is by key, and stable", "[grid]") {
  const Searched found(random_cloud(GENERATE(range(1, 6)), 10'000));
  const Key* const keys = found.grid.keys();
  std::vector<std::pair<Key, std::uint32_t>> order(found.grid.size());
  for (std::uint32_t row = 0; row < order.size(); ++row)
    order[row] = {keys[row], found.origins[row]};
  CHECK((std::adjacent_find(order.begin(), order.end(), std::greater_equal()) == order.end()));
}

TEST_CASE("No shape of crowd fills a cell, or needs more keys than a few a circle", "[grid]") {
  Cloud cloud;
  add_block(cloud, {}, 100, 100);
  SECTION("a giant") { cloud.add({-1000, 0}, 900); }
  SECTION("an outlier") { cloud.add({1e6, -1e6}, 1); }
  SECTION("clusters far apart") {
    for (const float far : {1e4F, -3e5F, 2e6F}) add_block(cloud, {far, far / 3}, 100, 100);
  }
  SECTION("a cross of thin lines") {
    add_block(cloud, {200, 0}, 10'000, 1);
    add_block(cloud, {0, 200}, 1, 10'000);
  }
  SECTION("boulders, more than the grains") {
    for (int at = 0; at < 12'000; ++at) cloud.add({300.0F + at % 100 * 40, at * 0.4F}, 19);
  }
  const Searched found(cloud);
  const Lattice& last = found.grid.groups().back().lattice;
  CHECK(found.fullest_cell() <= 16);
  CHECK(last.first_key + last.size <= 7 * cloud.size());
}

TEST_CASE("Strips cut across a thin layer, whichever way it lies", "[grid]") {
  const bool upright = GENERATE(false, true);
  Cloud cloud;
  add_block(cloud, {}, upright ? 8 : 4000, upright ? 4000 : 8);
  const Searched found(cloud);
  const Buffer<float>& along = upright ? found.y : found.x;
  const Range rows = found.strips[5].rows;
  const auto [low, high] = std::minmax_element(&along[rows.begin], &along[rows.end]);
  CHECK(*high - *low < 8000.0F / 10);
}

TEST_CASE("Layer classes that ignore each other give no pairs", "[grid]") {
  const int seed = GENERATE(range(0, 20));
  const Cloud cloud = random_cloud(seed, 800);
  std::vector<std::uint8_t> of_row(cloud.size());
  for (std::size_t row = 0; row < of_row.size(); ++row) of_row[row] = mix(row) % 7 / 2;
  // Class 1 ignores itself, and classes 0 and 2 ignore each other.
  const LayerClasses classes{of_row.data(), {0b100, 0b010, 0b001}};

  std::vector<Pair> expected = cloud.touching();
  std::erase_if(expected, [&](Pair pair) { return !classes.meet(of_row[pair.a], of_row[pair.b]); });
  CHECK((Searched(cloud, classes).pairs() == expected));
}

TEST_CASE("A hundred thousand on one spot that ignore each other are never compared", "[grid]") {
  Cloud cloud;
  for (int count = 0; count <= 100'000; ++count) cloud.add({}, 1);
  std::vector<std::uint8_t> of_row(cloud.size(), 1);
  of_row[0] = 0;
  CHECK(Searched(cloud, {of_row.data(), {0, 0b10}}).strips.pair_count() == 100'000);
}

TEST_CASE("Waves take every pair once, and never two with one row at a time", "[grid]") {
  Cloud cloud;
  add_block(cloud, {}, 150, 150);
  cloud.add({150, 150}, 100);
  add_block(cloud, {GENERATE(300.0F, 1e5F), 0}, 100, 100);
  const Searched found(cloud);

  // Unguarded, so that a clash loses a count here, and is a race for ThreadSanitizer.
  std::vector<int> visits(cloud.size());
  const auto visit = [&](std::size_t strip, int by) {
    for (const auto [a, b] : found.strips[strip].pairs) {
      visits[a] += by;
      visits[b] += by;
    }
  };
  Waves waves;
  waves.plan(found.executor, found.strips);
  waves.run(found.executor, found.strips, [&](std::size_t strip, Range) { visit(strip, 1); });
  CHECK(visits[cloud.size() / 2] > 0);
  for (std::size_t strip = 0; strip < found.strips.size(); ++strip) visit(strip, -1);
  CHECK((visits == std::vector<int>(cloud.size())));
}

}  // namespace carom::test
