#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/keepsake.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A checkpoint holds the snapshot, dt and the steps that are left", "[io]") {
  const Folder folder;
  const World world = keepsake();
  const std::string name = GENERATE("state.carom", "state.bin");
  write_checkpoint(name, world, 0.25F, 7);
  const Scene scene = read_scene(name);
  CHECK((scene.world.snapshot() == world.snapshot()));
  CHECK((scene.dt == 0.25F && scene.steps == 7 && scene.is_checkpoint));

  write_checkpoint(name, world, 0.25F);
  CHECK(read_checkpoint(name).steps == Scene().steps);
  CHECK_THAT(refusal([&] { write_checkpoint(name, world, -1); }), mentions("dt is -1"));
}

TEST_CASE("A checkpoint that is cut, damaged or newer is refused by name", "[io]") {
  const Folder folder;
  write_checkpoint("good.carom", keepsake(), frame);
  const std::string good = read_file("good.carom");
  const auto verdict = [](const std::string& bytes) {
    std::filesystem::remove("bad.carom");
    return refusal([&] { static_cast<void>(read_scene(write_file("bad.carom", bytes))); });
  };
  for (std::size_t at = 0; at < good.size(); ++at) {
    REQUIRE_THAT(verdict(good.substr(0, at)), StartsWith("bad.carom: the checkpoint is cut short"));
    std::string flipped = good;
    flipped[at] ^= 1 << at % 8;
    REQUIRE_THAT(verdict(flipped), StartsWith("bad.carom: "));
  }
  CHECK_THAT(verdict(good + '\n'), mentions("after its end"));
  CHECK_THAT(verdict("[world]\n"), mentions("no checkpoint"));
  std::string newer = good;
  newer[8] = snapshot_format + 1;
  CHECK_THAT(verdict(newer), mentions("newer carom"));
}

// The file must never be written anew: it stands for those that users have kept.
TEST_CASE("A checkpoint of format version 1 opens whole", "[io]") {
  Scene scene = read_checkpoint(CAROM_TESTS "/io/version1.carom");
  World& world = scene.world;
  const WorldOptions& options = world.options();
  CHECK((scene.dt == 1.0F / 64 && scene.steps == 9 && world.time() == 1 && world.steps() == 64));
  CHECK((options.size == Vec2{40, 20} && options.gravity == Vec2{0, -10}));
  CHECK((options.boundary.x == Boundary::periodic && options.boundary.y == Boundary::walls));
  CHECK((options.restitution == 0.25F && options.friction == 0.5F && options.report_hits == 2));
  CHECK(options.material_pairs.at(0).friction == 0.75F);
  CHECK(options.material_names == std::vector<std::string>{"", "rubber"});

  REQUIRE(world.size() == 4);
  const Particle flying = disk(world, 3);
  CHECK((flying.radius == 0.5F && flying.spin == 3 && flying.material == 1));
  CHECK_THAT(world.unwrapped_position(world.id(3)).x, WithinAbs(39 + 4, 1e-3));
  CHECK_THAT(flying.position.y, WithinAbs(19 - 5, 1e-3));
  CHECK(world.add(ball({2, 10})) == ParticleId{4, 3});
  CHECK(world.add(ball({4, 10})) == ParticleId{6, 1});

  Space& obstacles = world.obstacles();
  REQUIRE(obstacles.size() == 5);
  CHECK(obstacles.get(obstacles.id(1)) == Collider{.shape = Circle{{20.5F, 15}, 1}, .material = 1});
  CHECK(obstacles.get(obstacles.id(3)) ==
        Collider{.shape = Segment{{15, 8}, {17, 8}}, .one_way = {0, 1}, .velocity = {1, 0}});
  CHECK(obstacles.get(obstacles.id(5)).shape == Shape(PlacedMask{letter_l(), {25, 17}, 0.25F}));
  CHECK(obstacles.id(5) == ColliderId(5, 1));
  const ColliderId added = obstacles.add({Vec2{1, 1}});
  CHECK((added.index == 2 && added.generation > 1));

  // The stack is still borne by its forces, and the sensor still knows of it.
  world.step(scene.dt);
  CHECK(world.events().sensed.empty());
  CHECK(world.statistics().contacts == 3);
  CHECK_THAT(disk(world, 2).velocity.y, WithinAbs(0, 1e-3));
  CHECK(world.add(ball({6, 10})) == ParticleId{5, 3});
}

// Nor must this one. `carom run` wrote it at the time 4.
TEST_CASE("A checkpoint of format version 2 opens whole", "[io]") {
  Scene scene = read_checkpoint(CAROM_TESTS "/io/version2.carom");
  World& world = scene.world;
  CHECK((scene.dt == 1.0F / 64 && world.time() == 4 && world.steps() == 256));
  CHECK(world.options() ==
        WorldOptions{
            .size = {100, 50},
            .boundary = {Boundary::periodic, Boundary::walls},
            .gravity = {0, -10},
            .restitution = 0.25F,
            .friction = 0.5F,
            .material_pairs = {{.between = {1, 2}, .rolling_friction = 0.25F}},
            .material_names = {"", "rubber", "ice"},
            .max_substeps = 64,
            .rolling_friction = 0.125F,
            .track_angles = true,
            .wall_temperature = {0, 0, 0, 2},
            .seed = 7,
            .max_pressure = 1000,
            .sources = {
                {.rate = 0.2F, .radius = 0.5F, .region = Rect{80, 40, 4, 4}, .gravity_scale = 0}}});

  REQUIRE(world.size() == 7);
  CHECK((disk(world, 2).pinned && disk(world, 3).drag == 0.5F && disk(world, 4).fixed_rotation));
  CHECK_THAT(disk(world, 4).angle, WithinAbs(0.5 * 4, 1e-3));
  CHECK_THAT(disk(world, 5).radius, WithinAbs(1 + 0.0625 * 4, 1e-3));
  CHECK((disk(world, 5).growth_rate == 0.0625F && disk(world, 6).force == Vec2{1, 0}));
  CHECK_THAT(world.unwrapped_position(world.id(6)).x, WithinAbs(99 + 0.5 * 4 * 4 / 2, 1e-3));

  const std::vector<LinkId> links = world.links();
  REQUIRE(links.size() == 2);
  CHECK(world.get_link(links[0]) == Link{world.id(2), world.id(3), 0, 5, {}, {}, 500});
  CHECK(world.get_link(links[1]) == Link{world.id(4), world.id(5), 5, 5, 8, 1});
  CHECK_THAT(world.link_force(links[0]), WithinRel(30.0F, 0.01F));
  REQUIRE(world.contacts().size() == 2);
  CHECK_THAT(world.contacts()[0].normal_force + world.contacts()[1].normal_force,
             WithinRel(60.0F, 0.01F));

  const Space& obstacles = world.obstacles();
  const auto obstacle = [&](std::uint32_t index) { return obstacles.get(obstacles.id(index)); };
  REQUIRE(obstacles.size() == 5);
  CHECK(obstacle(0).shape == Shape(Capsule{{30, 20}, {34, 20}, 1}));
  CHECK((obstacle(0).pivot == Vec2{30, 20} && obstacle(0).angular_velocity == 0.25F));
  CHECK_THAT(obstacle(0).angle, WithinAbs(1, 1e-4));
  CHECK((obstacle(1).shape == Shape(Polygon{{{40, 20}, {44, 20}, {42, 23}}}) &&
         obstacle(1).kick == 3));
  CHECK_THAT(std::abs(obstacle(1).oscillation.phase), WithinAbs(3.1416, 1e-3));
  CHECK(obstacle(2) ==
        Collider{.shape = Arc{{50, 20}, 2, 0, 3}, .surface_velocity = {1, 0}, .temperature = 4});
  CHECK((std::get<PlacedMask>(obstacle(3).shape).mask.count() == 32 && obstacle(3).removes));

  // The sensor still knows of the stack, and the source's first disk is due at the time 5.
  for (int step = 0; step < 66; ++step) {
    world.step(scene.dt);
    REQUIRE(world.events().sensed.empty());
    if (step == 61) CHECK(world.size() == 7);
  }
  CHECK(world.size() == 8);
}

}  // namespace carom::test
