#include <limits>

#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

std::vector<Pair> find(const Cloud& cloud, const PairFinderOptions& options = {}) {
  PairFinder finder(options);
  const std::span<const Pair> pairs = finder.find(cloud.x, cloud.y, cloud.radius);
  return {pairs.begin(), pairs.end()};
}

}  // namespace

TEST_CASE("Circles that just touch are a pair, and those a hair apart are not", "[grid]") {
  const Cloud cloud{.x = {0, 3, -3}, .y = {0, 4, -4.001F}, .radius = {2, 3, 3}};
  CHECK(find(cloud) == std::vector<Pair>{{0, 1}});
  CHECK(find({}).empty());
}

TEST_CASE("The grid and brute force find the pairs that a double loop finds", "[grid]") {
  PairFinder grid;  // Reused, so that nothing may be left over from the cloud before.
  PairFinder brute({.broadphase = Broadphase::brute});
  std::size_t total = 0;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Cloud cloud = random_cloud(seed, 500);
    const std::vector<Pair> expected = cloud.touching();
    REQUIRE((sorted(grid.find(cloud.x, cloud.y, cloud.radius)) == expected));
    REQUIRE((sorted(brute.find(cloud.x, cloud.y, cloud.radius)) == expected));
    total += expected.size();
  }
  CHECK(total > 10'000);
}

TEST_CASE("Large clouds give brute force's pairs, in one order on any kernel", "[grid]") {
  const int seed = GENERATE(range(1, 12));
  CAPTURE(seed);
  const Cloud cloud = random_cloud(seed, 8'000);
  const std::vector<Pair> found = find(cloud, {.threads = 1});
  CHECK((sorted(found) == sorted(find(cloud, {.broadphase = Broadphase::brute}))));
  for (const Simd level : simd_levels()) CHECK((find(cloud, {.simd = level}) == found));
}

TEST_CASE("A lattice of touching circles has all its pairs, however far out", "[grid]") {
  constexpr int side = 60;
  const float corner = GENERATE(0.0F, -60.0F, 266'200.0F, 1'064'900.0F, -8e6F);
  Cloud cloud;
  for (int line = 0; line < side; ++line) {
    for (int column = 0; column < side; ++column)
      cloud.add({corner + 2 * column, corner + 2 * line}, 1);
  }
  CHECK(find(cloud).size() == 2 * side * (side - 1));
}

TEST_CASE("A crowded cell loses no pair", "[grid]") {
  detail::Random random(1);
  Cloud cloud;
  cloud.add_random(random, 1000, {}, {0.1F, 0.1F}, 0.5F, 0.5F);
  CHECK(find(cloud).size() == 1000 * 999 / 2);
}

TEST_CASE("Circles at the ends of float32's range are searched like any other", "[grid]") {
  const float far = std::numeric_limits<float>::max();
  const Cloud cloud{.x = {far, far, -far, 0, 1e-12F, 9e11F},
                    .y = {far, far, -far, 0, 0, 0},
                    .radius = {1, 1e-12F, 1e12F, 1e-12F, 1e-12F, 1e12F}};
  CHECK(sorted(find(cloud)) == std::vector<Pair>{{0, 1}, {3, 4}, {3, 5}, {4, 5}});
}

TEST_CASE("A bad circle is named, and the last result stays", "[grid]") {
  Cloud cloud{.x = {0, 1, 9}, .y = {0, 0, 0}, .radius = {1, 1, 1}};
  PairFinder finder;
  const std::span<const Pair> before = finder.find(cloud.x, cloud.y, cloud.radius);
  const auto message = [&] {
    return refusal([&] { static_cast<void>(finder.find(cloud.x, cloud.y, cloud.radius)); });
  };
  SECTION("a radius") {
    cloud.radius[2] = GENERATE(0.0F, -1.0F, NAN, INFINITY, 1e13F, 1e-13F);
    CHECK_THAT(message(), StartsWith("circle 2: radius is"));
  }
  SECTION("a centre") {
    cloud.y[1] = GENERATE(NAN, -INFINITY);
    CHECK_THAT(message(), StartsWith("circle 1: the centre is"));
  }
  SECTION("a length") {
    cloud.y.pop_back();
    CHECK_THAT(message(), mentions("3, 2 and 3"));
  }
  CHECK(sorted(before) == std::vector<Pair>{{0, 1}});
}

TEST_CASE("A search is refused at one pair over its limit", "[grid]") {
  Cloud cloud;
  for (int count = 0; count < 100; ++count) cloud.add({}, 1);
  CHECK(find(cloud, {.max_pairs = 4950}).size() == 4950);
  CHECK_THAT(refusal([&] { find(cloud, {.max_pairs = 4949}); }), mentions("over 4949 pairs"));
}

}  // namespace carom::test
