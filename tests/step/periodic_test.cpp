#include "support/circles.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Disks meet across a periodic corner", "[step]") {
  World world = world_of(
      {.size = {10, 20}, .boundary = Boundary::periodic, .solver = GENERATE(from_range(solvers))},
      {{{9, 19}, {1, 1}, 0.5F}, {{0.25F, 0.25F}, {}, 0.5F}});
  run(world, 10, 0.125F);
  CHECK_THAT(length(disk(world, 0).velocity), WithinAbs(0, 1e-5));
  CHECK_THAT(disk(world, 1).velocity.y, WithinAbs(1, 1e-5));
}

TEST_CASE("Crossings are counted, so that the unwrapped position stays exact", "[step]") {
  World world({.size = {8, 8},
               .boundary = {Boundary::periodic, Boundary::walls},
               .solver = GENERATE(from_range(solvers))});
  const ParticleId id = world.add({{8e6F + 1, 4}, {-20.125F, 0}, 0.5F});
  CHECK(world.get(id).position.x == 1);
  world.add({{1, 1}, {}, 0.5F});
  for (int step = 0; step < 101; ++step) {
    world.step(0.125F);
    world.set(id, world.get(id));
    REQUIRE((world.get(id).position.x >= 0 && world.get(id).position.x < 8));
  }
  CHECK_THAT(world.unwrapped_position(id).x, WithinAbs(8e6 + 1 - 20.125 * 101 / 8, 1e-3));
  CHECK(world.unwrapped_position(id).y == 4);
}

TEST_CASE("A bullet that goes round the box several times hits what it then meets", "[step]") {
  // It gains 0.8 in y with each lap, and meets the other disk in the third.
  World world = world_of({.size = {10, 10}, .boundary = Boundary::periodic},
                         {{{0, 1}, {50, 4}, 0.1F}, {{5, 3}, {}, 0.1F}});
  world.step(1);
  CHECK(world.statistics().collisions == 1);
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(50, 0.01));
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("A periodic gas keeps its momentum and its energy", "[step]") {
  World world = gas(GENERATE(12, 2500),
                    {.boundary = Boundary::periodic, .solver = GENERATE(from_range(solvers))});
  const Vec2d before = momentum(world);
  const double kinetic = kinetic_energy(world);
  run(world, 100, gas_dt);
  CHECK_THAT(momentum(world).x, WithinAbs(before.x, 5));  // One disk has about 60,000.
  CHECK_THAT(momentum(world).y, WithinAbs(before.y, 5));
  CHECK_THAT(kinetic_energy(world), WithinRel(kinetic, 1e-5));
}

TEST_CASE("A periodic box that is missing, or too small for a disk, is refused", "[step]") {
  CHECK_THAT(refusal([] { World({.boundary = Boundary::periodic}); }), mentions("needs a box"));
  World world({.size = {4, 100}, .boundary = Boundary::periodic});
  CHECK_THAT(refusal([&] { world.add({.radius = 1}); }), mentions("over 4 radii"));
  const std::vector<float> one{1};
  CHECK_THAT(
      refusal([&] { static_cast<void>(PairFinder({.period = {4, 0}}).find(one, one, one)); }),
      mentions("a quarter of the period"));
}

TEST_CASE("A periodic search finds the pairs of the nearest images", "[step]") {
  for (int seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    // Whole numbers, so that the oracle is exact, and many pairs just touch.
    detail::Random random(seed);
    const auto whole = [&](float low, float high) { return std::floor(random.uniform(low, high)); };
    const Vec2 box{whole(5, 400), whole(5, 400)};
    const Vec2 period{seed % 3 == 1 ? 0 : box.x, seed % 3 == 2 ? 0 : box.y};
    const float largest = std::floor((std::min(box.x, box.y) - 1) / 4);
    Cloud cloud;
    for (int count = whole(2, 400); count > 0; --count) {
      const float radius = count % 20 == 0 ? whole(1, largest + 1) : std::min(largest, whole(1, 5));
      cloud.add({whole(-box.x, 2 * box.x), whole(-box.y, 2 * box.y)}, radius);
    }

    std::vector<Pair> expected;
    const auto nearest = [](double offset, double length) {
      return length > 0 ? std::remainder(offset, length) : offset;
    };
    for (std::uint32_t a = 0; a < cloud.size(); ++a) {
      for (std::uint32_t b = a + 1; b < cloud.size(); ++b) {
        const double x = nearest(cloud.x[a] - cloud.x[b], period.x);
        const double y = nearest(cloud.y[a] - cloud.y[b], period.y);
        if (std::sqrt(x * x + y * y) <= cloud.radius[a] + cloud.radius[b])
          expected.push_back({a, b});
      }
    }
    for (const Broadphase broadphase : {Broadphase::grid, Broadphase::brute}) {
      PairFinder finder({.period = period, .broadphase = broadphase});
      REQUIRE((sorted(finder.find(cloud.x, cloud.y, cloud.radius)) == expected));
    }
  }
}

}  // namespace carom::test
