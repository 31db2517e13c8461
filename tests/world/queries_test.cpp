#include <algorithm>
#include <future>

#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// Asks the world, and each of its disks in turn.
void check_queries(const World& world, ShapeMaker& maker, std::size_t& found) {
  const Shape shape = maker.any(50, 10);
  const Vec2 motion = maker.vector(60);
  const Vec2 point = maker.vector(120);
  const Layers layers = 1 + found % 3;

  std::vector<ParticleId> inside;
  std::vector<std::pair<float, ParticleId>> on_the_way;
  std::pair<double, ParticleId> nearest{HUGE_VAL, {}};
  for (const std::uint32_t index : world.particles().index) {
    const ParticleId id = world.id(index);
    const Particle one = world.get(id);
    if ((one.layer & layers) == 0) continue;
    const Circle circle{one.position, one.radius};
    if (overlaps(shape, circle)) inside.push_back(id);
    if (const auto impact = sweep(shape, motion, circle))
      on_the_way.emplace_back(impact->fraction, id);
    nearest = std::min(nearest, {length(one.position - point) - one.radius, id});
  }
  std::ranges::sort(inside);
  std::ranges::sort(on_the_way);
  found += inside.size() + on_the_way.size();

  REQUIRE((world.query(shape, layers) == inside));
  REQUIRE((world.nearest(point, layers) == nearest.second));
  const std::vector<ParticleCastHit> hits = world.cast_all(shape, motion, layers);
  REQUIRE(std::ranges::equal(hits, on_the_way, {},
                             [](const auto& hit) { return std::pair(hit.fraction, hit.id); }));
  REQUIRE((world.cast(shape, motion, layers).value_or(ParticleCastHit{}).id ==
           (hits.empty() ? ParticleId{} : hits[0].id)));
}

}  // namespace

TEST_CASE("Queries see the disks as they are now, after any change", "[world]") {
  ShapeMaker maker(GENERATE(1, 2));
  World world;
  scatter(world,
          {.count = 300, .radius = {0.2F, 2}, .speed = 50, .region = Rect{-50, -50, 100, 100}});
  std::size_t found = 0;
  for (std::uint32_t turn = 0; turn < 150; ++turn) {
    const ParticleId added = world.add(
        {.position = maker.vector(50), .radius = turn % 40 == 0 ? 9.0F : 1.0F, .layer = 2});
    world.set(world.id(2 * turn), ball(maker.vector(50)));
    if (turn % 3 == 0) world.remove(turn % 2 == 0 ? added : world.id(2 * turn));
    if (turn % 70 == 69) world.step(frame);
    if (turn == 50) world.set_radii(std::vector(world.size(), 1.5F));
    check_queries(world, maker, found);
  }
  CHECK(found > 500);
}

TEST_CASE("Queries take a filter and a limit, and refuse what is no number", "[world]") {
  const World world = world_of({}, {ball({0, 0}), ball({3, 0}), ball({9, 0}, {}, 5)});
  const auto others = [&](ParticleId id) { return id != world.id(0); };
  CHECK(world.nearest({0, 0}) == world.id(0));
  CHECK(world.nearest({0, 0}, all_layers, 2.5F, others) == world.id(1));
  CHECK(!world.nearest({0, 0}, all_layers, 2.4F, others));
  CHECK(!world.nearest({0, 0}, 2));
  CHECK(!World().nearest({}));
  CHECK(world.query(Rect{-1, -1, 4, 2}, all_layers, others) == std::vector{world.id(1)});

  const ParticleCastHit hit =
      world.cast(Vec2{0, 0}, {10, 0}, all_layers, others).value_or(ParticleCastHit{});
  CHECK(std::tuple(hit.id, hit.fraction, hit.normal, hit.point) ==
        std::tuple(world.id(1), 0.25F, Vec2{-1, 0}, Vec2{2.5F, 0}));
  CHECK_THAT(refusal([&] { return world.query(Circle{{}, -1}); }), mentions("radius"));
  CHECK_THAT(refusal([&] { return world.cast(Vec2{}, {NAN, 0}); }), mentions("motion"));
  CHECK_THAT(refusal([&] { return world.nearest({}, 1, NAN); }), mentions("max_distance"));
}

TEST_CASE("Queries look across periodic edges", "[world]") {
  const World world =
      world_of({.size = {10, 10}, .boundary = Boundary::periodic}, {ball({0.2F, 5}), ball({7, 5})});
  CHECK(world.query(Vec2{9.9F, 5}) == std::vector{world.id(0)});
  CHECK(world.nearest({9, 5}) == world.id(0));
  CHECK(world.cast_all(Vec2{8, 5}, {30, 0}).size() == 2);
  CHECK_THAT(world.cast(Vec2{8, 5}, {10, 0}).value_or(ParticleCastHit{}).fraction,
             WithinAbs(0.17, 1e-6));
}

TEST_CASE("Many threads may query one world", "[world]") {
  const World world = gas(3'000, {.threads = 1});
  const auto count = [&] {
    std::size_t found = 0;
    for (int at = 0; at < 100; ++at) found += world.query(Circle{{at * 6.0F, 200}, 20}).size();
    return found;
  };
  auto other = std::async(std::launch::async, count);
  const std::size_t own = count();
  CHECK(own > 500);
  CHECK(other.get() == own);
}

TEST_CASE("Many disks are removed at once, or none", "[world]") {
  World world = world_of({}, {ball({0, 0}), ball({2, 0}), ball({4, 0}), ball({6, 0})});
  const std::vector ids{world.id(0), world.id(3), world.id(1)};
  CHECK_THAT(refusal([&] { world.remove(std::vector{ids[0], ids[1], ids[0]}); }),
             mentions("index 0 comes twice"));
  CHECK_THAT(refusal([&] { world.remove(std::vector{ids[0], ParticleId{}}); }), mentions("stale"));
  CHECK(std::ranges::all_of(ids, [&](ParticleId id) { return world.contains(id); }));
  world.remove(ids);
  CHECK(world.size() == 1);
  CHECK(disk(world, 2) == ball({4, 0}));
}

}  // namespace carom::test
