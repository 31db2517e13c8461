#include <tuple>

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A scene has links, and what acts on its disks", "[io]") {
  const Folder folder;
  write_file("a.csv", "x,y,r,pinned,Gravity Scale\n0,0,1,true,1\n3,0,1,0,0.5\n3,4,1,0,1\n");
  const Scene scene = read_scene(write_file("a.toml", R"(
    [world]
    rolling_friction = 0.25
    track_angles = true
    [[links]]
    between = [0, 1, 2]
    min_length = 0
    [[links]]
    between = [2, 3]
    max_length = 2
    stiffness = 5
    break_force = 7
    [[particles]]
    file = "a.csv"
    force = [1, 2]
    drag = 3
    [[particles]]
    count = 1
    radius = 1
    region = [10, 10, 5, 5]
    fixed_rotation = true
    angle = 2)"));
  const World& world = scene.world;
  CHECK((world.options().rolling_friction == 0.25F && disk(world, 0).pinned));
  CHECK(
      disk(world, 1) ==
      Particle{.position = {3, 0}, .radius = 1, .gravity_scale = 0.5F, .drag = 3, .force = {1, 2}});
  CHECK((disk(world, 3).fixed_rotation && disk(world, 3).angle == 2));
  REQUIRE(world.links().size() == 3);
  CHECK(world.get_link(world.links()[1]) == Link{world.id(1), world.id(2), 0, 4});
  CHECK(world.get_link(world.links()[2]) ==
        Link{world.id(2), world.id(3), 2, 2, 5, std::nullopt, 7});

  write_table("b.csv", world);
  CHECK(read_table("b.csv").particles == disks(world));
}

TEST_CASE("A scene's bad link or force is refused at its line", "[io]") {
  const Folder folder;
  write_file("a.csv", "x,y,r,fx\n0,0,1,0\n3,0,1,0\n");
  const auto verdict = [](const std::string& text) {
    return refusal([&] {
      std::ignore = read_scene(write_file("a.toml", "[[particles]]\nfile = 'a.csv'\n" + text));
    });
  };
  CHECK_THAT(verdict("[[links]]\nbetween = [0, 2]"),
             StartsWith("a.toml:4") && mentions("has 2 disks"));
  CHECK_THAT(verdict("[[links]]\nbetween = [1, 1]"), StartsWith("a.toml:4") && mentions("itself"));
  CHECK_THAT(verdict("[[links]]\nbetween = [0, 0.5]"), mentions("whole numbers"));
  CHECK_THAT(verdict("[[links]]\nbetween = [0, 1]\nmax_length = -1"), StartsWith("a.toml:5"));
  CHECK_THAT(verdict("[[links]]\nstiffness = 1"), mentions("between is missing"));
  CHECK_THAT(verdict("force = [1, 0]"), StartsWith("a.toml:3") && mentions("keep one"));
}

TEST_CASE("The forces that a dump recorded do not go on acting", "[io]") {
  const Folder folder;
  const Table table = read_table(write_file(
      "a.dump",
      "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 9\n0 9\n-1 1\n"
      "ITEM: ATOMS id x y radius fx fy\n1 2 3 0.5 7 8\n"));
  CHECK((table.particles.at(0).force == Vec2{} && table.warnings.size() == 2));
}

}  // namespace carom::test
