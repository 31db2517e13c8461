#include <future>
#include <map>
#include <numbers>
#include <set>
#include <unordered_set>

#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Too many pairs are refused, and the world goes on without them", "[world]") {
  World world({.size = {100, 100}});
  const ParticleId lone = world.add(ball({10, 10}, {1, 0}));
  // Each of two crowds ignores itself, and so is no heap.
  std::vector crowds(4200, ball({50, 50}));
  for (std::size_t at = 0; at < crowds.size(); ++at) {
    crowds[at].layer = 2U << at % 2;
    crowds[at].collides_with = ~crowds[at].layer;
  }
  const std::vector<ParticleId> ids = world.add(crowds);
  CHECK_THAT(refusal([&] { world.step(1); }), mentions("over 4194304 pairs"));
  world.remove(ids);
  world.step(1);
  CHECK(world.get(lone).position == Vec2{11, 10});
}

TEST_CASE("A disk reads back as it was added, with its area as its mass by default", "[world]") {
  World world;
  const Particle given{.position = {1, 2}, .velocity = {3, 4}, .radius = 5, .mass = 6};
  CHECK(world.get(world.add(given)) == given);
  CHECK_THAT(world.get(world.add({.radius = 2})).mass, WithinRel(4 * std::numbers::pi, 1e-6));
}

TEST_CASE("Ids follow their disks through sorts, adds and removals", "[world]") {
  detail::Random random(1);
  World world({.size = {400, 400}, .solver = GENERATE(from_range(solvers))});
  std::map<ParticleId, float> masses;  // No two disks have the same, and no step changes it.
  std::vector<ParticleId> removed;
  for (int turn = 1; turn <= 3000; ++turn) {
    const Vec2 position{random.uniform(0, 400), random.uniform(0, 400)};
    masses[world.add({position, random.direction() * 50, 1, static_cast<float>(turn)})] = turn;
    if (turn % 3 == 0) {
      const auto victim = std::next(masses.begin(), detail::mix(turn) % masses.size());
      world.remove(removed.emplace_back(victim->first));
      masses.erase(victim);
    }
    if (turn % 50 == 0) world.step(0.02F);
  }

  REQUIRE(world.size() == masses.size());
  const ParticleSpans all = world.particles();
  for (const auto& [id, mass] : masses) REQUIRE(world.get(id).mass == mass);
  for (std::size_t row = 0; row < all.size(); ++row) {
    REQUIRE(masses.at(world.id(all.index[row])) == all.mass[row]);
    REQUIRE(all.index[row] <= world.size());
  }
  for (const ParticleId id : removed) REQUIRE(!world.contains(id));
}

TEST_CASE("A stale id is refused, also once its index is in use again", "[world]") {
  World world;
  const ParticleId old = world.add({.radius = 1});
  world.remove(old);
  CHECK_THAT(refusal([&] { static_cast<void>(world.id(0)); }), mentions("index 0"));
  CHECK(!world.contains({0, old.generation + 1}));
  const ParticleId young = world.add({.radius = 2});
  REQUIRE(young.index == old.index);

  const ParticleId stale = GENERATE_COPY(values({old, ParticleId{}, ParticleId{7, 1}}));
  CHECK_THAT(refusal([&] { static_cast<void>(world.get(stale)); }), mentions("stale"));
  CHECK_THAT(refusal([&] { world.set(stale, {.radius = 1}); }), mentions("stale"));
  CHECK_THAT(refusal([&] { world.apply_impulse(stale, {1, 0}); }), mentions("stale"));
  CHECK_THAT(refusal([&] { world.remove(stale); }), mentions("stale"));
  CHECK(world.get(young) == Particle{.radius = 2});
}

TEST_CASE("The disks of some layers are listed in order of index", "[world]") {
  World world;
  const ParticleId usual = world.add(ball({9, 0}));
  CHECK(world.ids(2).empty());
  const ParticleId gone = world.add({.position = {6, 0}, .radius = 1, .layer = 2});
  const ParticleId both = world.add({.position = {3, 0}, .radius = 1, .layer = 3});
  world.step(1);
  world.remove(gone);
  CHECK(world.ids() == std::vector{usual, both});
  CHECK(world.ids(2) == std::vector{both});
}

TEST_CASE("Ids can be the keys of a hash table", "[world]") {
  CHECK(std::unordered_set<ParticleId>{{1, 3}, {3, 1}, {1, 3}}.size() == 2);
  CHECK(std::unordered_set{ColliderId(1, 3), ColliderId(3, 1), ColliderId(1, 3)}.size() == 2);
}

TEST_CASE("Options read back as they were given", "[world]") {
  const WorldOptions given{.size = {9, 9}, .material_pairs = {{.between = {1, 2}, .friction = 1}}};
  CHECK(World(given).options() == given);
  CHECK(World({.size = {9, 9}}).options() != given);
}

TEST_CASE("The index limit stays above every index that was handed out", "[world]") {
  World world;
  CHECK(world.index_limit() == 0);
  const std::vector<ParticleId> ids = world.add(std::vector(3, ball({})));
  world.remove(ids);
  world.add(ball({}));
  CHECK(world.index_limit() == 3);

  Space& space = world.obstacles();
  space.remove(space.add(std::vector(2, Collider{Circle{{}, 1}})));
  CHECK(space.index_limit() == 2);
}

TEST_CASE("Velocities change by an impulse, or through their span", "[world]") {
  World world;
  const ParticleId id = world.add({.radius = 1, .mass = 4});
  world.apply_impulse(id, {8, -2});
  CHECK(world.get(id).velocity == Vec2{2, -0.5F});
  world.particles().vy[0] = 3;
  world.step(2);
  CHECK(world.get(id).position == Vec2{4, 6});
  CHECK(world.time() == 2);
  CHECK_THAT(refusal([&] { world.apply_impulse(id, {NAN, 0}); }), mentions("impulse is (nan, 0)"));
}

TEST_CASE("A disk that is given a larger radius meets its neighbour", "[world]") {
  World world =
      world_of({.solver = Solver::discrete}, {{.radius = 1}, {.position = {9, 0}, .radius = 1}});
  world.step(1);
  CHECK(world.statistics().pairs == 0);
  world.set(world.id(0), {.radius = 8.5F});
  world.step(1);
  CHECK(world.statistics().pairs == 1);
}

TEST_CASE("Radii and velocities change in bulk, all or none", "[world]") {
  World world = world_of({.size = {20, 10}}, {{{5, 5}, {1, 2}, 1, 7}, {{15, 5}, {3, 4}, 1, 7}});
  world.set_radii(std::vector<float>{2, 3});
  world.scale_velocities(-2);
  CHECK_THAT(refusal([&] { world.set_radii(std::vector<float>{1, -1}); }),
             mentions("index 1: radius is -1"));
  CHECK_THAT(refusal([&] { world.set_radii(std::vector<float>{1}); }), mentions("1 radii for 2"));
  CHECK_THAT(refusal([&] { world.scale_velocities(5e37F); }), mentions("factor is 5e+37"));
  CHECK(disks(world) == std::vector<Particle>{{{5, 5}, {-2, -4}, 2, 7}, {{15, 5}, {-6, -8}, 3, 7}});
}

TEST_CASE("The hash shows any difference in an obstacle, and in where it is about to go",
          "[world]") {
  const auto mask_with = [](std::uint8_t alpha) {
    return Mask::from_alpha(std::array<std::uint8_t, 2>{255, alpha}, 2, 1);
  };
  const auto hash_after = [&](const std::function<void(Space&, ColliderId)>& change) {
    World world;
    change(world.obstacles(), world.obstacles().add({Circle{{5, 5}, 1}}));
    World twin;
    twin.restore(world.snapshot());
    CHECK(twin.state_hash() == world.state_hash());
    return world.state_hash();
  };
  const auto hash_with = [&](const Collider& other) {
    return hash_after([&](Space& space, ColliderId id) { space.set(id, other); });
  };
  const Circle same{{5, 5}, 1};
  const std::vector hashes{
      World().state_hash(),
      hash_with({same}),
      hash_with({Circle{{5, 5}, 2}}),
      hash_with({Rect{5, 5, 1, 1}}),
      hash_with({Segment{{5, 5}, {1, 1}}}),
      hash_with({.shape = same, .layer = 2}),
      hash_with({.shape = same, .collides_with = 2}),
      hash_with({.shape = same, .sensor = true}),
      hash_with({.shape = same, .one_way = {0, 1}}),
      hash_with({.shape = same, .velocity = {0, 1}}),
      hash_with({.shape = same, .material = 0}),
      hash_with({.shape = PlacedMask{mask_with(0)}, .sensor = true}),
      hash_with({.shape = PlacedMask{mask_with(255)}, .sensor = true}),
      hash_after([](Space& space, ColliderId id) { space.move_to(id, {6, 5}); }),
      hash_after([](Space& space, ColliderId id) { space.move_by(id, {1, 0}); })};
  CHECK(std::set(hashes.begin(), hashes.end()).size() == hashes.size());
  CHECK(hash_after([](Space&, ColliderId) {}) == hash_with({same}));
}

TEST_CASE("A bad disk is named, and none of its batch is added", "[world]") {
  const Particle good{.position = {5, 5}, .radius = 1};
  const auto [bad, message] = GENERATE(table<Particle, std::string>({
      {{{NAN, 5}, {}, 1, 1}, "position is (nan, 5)"},
      {{{5, 5}, {0, INFINITY}, 1, 1}, "velocity is (0, inf)"},
      {{{5, 5}, {}, 0, 1}, "radius is 0"},
      {{{5, 5}, {}, -2, 1}, "radius is -2"},
      {{{5, 5}, {}, 1, 0}, "mass is 0"},
      {{{5, 5}, {}, 1, 1e-38F}, "mass is 1e-38"},
      {{{5, 5}, {}, 1, INFINITY}, "mass is inf"},
      {{{5, 5}, {}, 1, 1, NAN}, "spin is nan"},
      {{{5, 5}, {}, 1, 1, 0, 256}, "material is 256"},
      {{{5, 10.5F}, {}, 1, 1}, "y is 10.5, but the centre must lie inside the walls"},
      {{{5, 5}, {}, 6, 1}, "radius is 6, but the disk must fit"},
      {{{5, 5}, {}, 1e-5F, 1}, "2^20"},
  }));
  const Particle faulty = bad;
  World world = world_of({.size = {20, 10}}, {good});
  CHECK_THAT(refusal([&] { world.add(faulty); }), mentions(message));
  CHECK_THAT(refusal([&] { world.add(std::vector{good, faulty}); }), StartsWith("particle 1: "));
  CHECK_THAT(refusal([&] { world.set(world.id(0), faulty); }), mentions(message));
  CHECK(disks(world) == std::vector{good});
}

TEST_CASE("Bad options are named, and the old ones stay", "[world]") {
  const auto [bad, message] = GENERATE(table<WorldOptions, std::string>({
      {{.size = {10, -1}}, "size is (10, -1)"},
      {{.size = {INFINITY, 1}}, "size is (inf, 1)"},
      {{.gravity = {0, NAN}}, "gravity"},
      {{.restitution = 1.5F}, "restitution is 1.5"},
      {{.wall_restitution = NAN}, "wall_restitution is nan"},
      {{.friction = -1}, "friction is -1"},
      {{.drag = INFINITY}, "drag is inf"},
      {{.material_pairs = {{{1, 2}, 1.5F}}}, "the materials 1 and 2: restitution is 1.5"},
      {{.material_pairs = {{{1, 2}}, {{2, 1}}}}, "listed twice"},
      {{.material_pairs = {{{1, 256}}}}, "between is 256"},
      {{.wall_material = 300}, "wall_material is 300"},
      {{.material_names = {"", "a,b"}}, "the name of material 1"},
      {{.material_names = {"ice", "ice"}}, "an earlier one has that name"},
      {{.size = {4, 4}}, "the disk with index 0: x is 5"},
  }));
  const WorldOptions faulty = bad;
  World world = world_of({.size = {20, 10}}, {{.position = {5, 5}, .radius = 1}});
  CHECK_THAT(refusal([&] { world.set_options(faulty); }), mentions(message));
  CHECK(world.options().size == Vec2{20, 10});
}

TEST_CASE("A refused step, or one of no length, changes nothing", "[world]") {
  World world = gas(5000, {.solver = GENERATE(from_range(solvers))});
  world.step(gas_dt);
  const std::uint64_t hash = world.state_hash();
  SECTION("dt") {
    world.step(0);
    for (const float dt : {-1.0F, NAN, INFINITY}) {
      CHECK_THAT(refusal([&] { world.step(dt); }), StartsWith("dt is"));
    }
  }
  SECTION("a velocity written through a span") {
    const ParticleSpans all = world.particles();
    const float before = std::exchange(all.vx[4500], GENERATE(NAN, INFINITY));
    CHECK_THAT(refusal([&] { world.step(gas_dt); }),
               mentions("index " + std::to_string(all.index[4500]) + " "));
    all.vx[4500] = before;
  }
  SECTION("a spin written through a span") {
    WorldOptions options = world.options();
    options.friction = 1;
    world.set_options(options);
    world.particles().spin[4500] = NAN;
    CHECK_THAT(refusal([&] { world.step(gas_dt); }), mentions("spin"));
    world.particles().spin[4500] = 0;
  }
  SECTION("a fall that overflows") {
    WorldOptions options = world.options();
    options.gravity = {0, -3e38F};
    world.set_options(options);
    CHECK_THAT(refusal([&] { world.step(2); }), mentions("float32's range"));
  }
  SECTION("too many pairs") {
    WorldOptions options = world.options();
    options.max_pairs = 1;
    world.set_options(options);
    CHECK_THAT(refusal([&] { world.step(gas_dt); }), mentions("max_pairs"));
  }
  CHECK(world.state_hash() == hash);
  CHECK(world.steps() == 1);
  CHECK(world.time() == gas_dt);
}

TEST_CASE("The statistics count the disks whose motion is coarse", "[world]") {
  World world =
      world_of({.solver = GENERATE(from_range(solvers))}, {{.position = {16'000, 0}, .radius = 1},
                                                           {.position = {0, -17'000}, .radius = 1},
                                                           {.position = {0, 17'000}, .radius = 2}});
  world.step(1);
  CHECK(world.statistics().coarse_particles == 1);
}

TEST_CASE("An empty world steps", "[world]") {
  World world({.solver = GENERATE(from_range(solvers))});
  world.step(1);
  CHECK(world.time() == 1);
}

TEST_CASE("Many threads may read one world", "[world]") {
  World world = gas(5000, {});
  world.step(gas_dt);
  const auto read = [&] { return disks(world); };
  auto first = std::async(std::launch::async, read);
  auto second = std::async(std::launch::async, read);
  CHECK((first.get() == second.get()));
}

TEST_CASE("Many disks are set or pushed all together, or not at all", "[world]") {
  World world;
  const auto ids = world.add(std::vector<Particle>{{{0, 0}, {}, 1, 2}, {{5, 0}, {}, 1, 4}});
  const std::uint64_t before = world.state_hash();
  std::vector<Particle> changed{{{1, 1}, {}, 1, 2}, {{7, 7}, {}, -1, 4}};
  CHECK_THAT(refusal([&] { world.set(ids, changed); }), mentions("particle 1: radius is -1"));
  CHECK_THAT(refusal([&] { world.set(ids, std::span(changed).first(1)); }),
             mentions("1 particles for 2 ids"));
  const std::vector twice{ids[0], ids[1], ids[0], ids[0]};
  CHECK_THAT(refusal([&] {
               world.apply_impulse(
                   twice, std::vector<Vec2>{{3e38F, 0}, {3e38F, 0}, {3e38F, 0}, {3e38F, 0}});
             }),
             mentions("finite"));
  CHECK(world.state_hash() == before);

  changed[1].radius = 2;
  world.set(ids, changed);
  CHECK(world.get(ids[1]) == changed[1]);
  world.apply_impulse(twice, std::vector<Vec2>(4, {4, 0}));
  CHECK(world.get(ids[0]).velocity == Vec2{6, 0});
  CHECK(world.get(ids[1]).velocity == Vec2{1, 0});
}

TEST_CASE("A pause adds nothing to a meter", "[world]") {
  World world;
  Meter meter;
  for (const float dt : {0.5F, 0.0F}) {
    world.step(dt);
    meter.record(world);
  }
  CHECK(meter.totals().duration == 0.5);
}

}  // namespace carom::test
