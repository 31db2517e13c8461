#include "dynamics/rounds/reaches.hpp"

#include <numeric>

#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {

using namespace detail;

TEST_CASE("Reaches are found wherever they have moved since the sort", "[dynamics]") {
  constexpr std::uint32_t count = 2000;
  Random random(GENERATE(1, 2, 3));
  Cloud binned;
  binned.add_random(random, count - 10, {}, {100, 100}, 1, 1);
  binned.add_random(random, 10, {}, {100, 100}, 4, 6);

  const Step step{Executor(1, Simd::best), {}, {}, 1, count};
  SortedCircles sort;
  REQUIRE(!sort.sort(step.executor, {binned.x.data(), binned.y.data(), binned.radius.data()}, count,
                     {}));
  Reaches reaches;
  reaches.begin(step, {.physics = {}, .duration = 1, .dt = 1, .largest_reach = INFINITY},
                sort.grid());

  // Each disk now rests at its new reach, which is then the disk itself.
  Cloud moved;
  CircleColumns padded;
  Buffer<Path> paths;
  for (std::uint32_t row = 0; row < count; ++row) {
    const auto [x, y, radius] = sort.circles().at(row);
    const Vec2 to = Vec2{x, y} + random.direction() * random.uniform(0, 1.5F);
    moved.add(to, radius * random.uniform(0.8F, 1.5F));
    paths.push_back({to.x, to.y, 0, 0, moved.radius[row], 1, 0, sort.grid().keys()[row]});
  }
  std::vector<std::uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  Buffer<std::uint32_t> strays;
  reaches.renew(rows, paths.data(), padded, strays);
  for (const std::uint32_t at : strays) reaches.add_stray(rows[at]);
  reaches.sort_strays(step.executor, paths.data());
  CHECK((strays.size() > count / 10 && strays.size() < count * 9 / 10));

  PairBudget budget(0, count);
  Buffer<Pair> pairs;
  reaches.look_among_common({padded.view(), rows.data(), count}, budget, pairs);
  reaches.look_among_uncommon({padded.view(), rows.data(), count}, budget, pairs);
  pairs.keep_if([](Pair pair) { return pair.a < pair.b; });
  CHECK((sorted(pairs) == moved.touching()));
}

}  // namespace carom::test
