#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A scene sets the world, the run and the disks, in order", "[io]") {
  const Folder folder;
  std::filesystem::create_directory("scenes");
  write_file("scenes/two.csv", "x,y,radius\n10,10,1\n20,10,2\n");
  const Scene scene = read_scene(write_file("scenes/a.toml",
                                            "\xef\xbb\xbf[world]\r\n"
                                            R"(size = [120, 80.5]
    boundary = ["open", "walls"]
    gravity = [0, -500]
    restitution = 0.5
    wall_restitution = 1
    solver = "discrete"
    [run]
    dt = 0.25
    steps = 7
    [[particles]]
    file = "two.csv"
    [[particles]]
    count = 30
    radius = { min = 2, max = 3 }
    speed = 5
    mass = 4
    region = [0, 40, 120, 40]
    seed = 3)"));

  const WorldOptions& options = scene.world.options();
  CHECK(options.size == Vec2{120, 80.5F});
  CHECK(options.boundary == Boundaries{Boundary::open, Boundary::walls});
  CHECK(options.gravity == Vec2{0, -500});
  CHECK(options.restitution == 0.5F);
  CHECK(options.wall_restitution == 1.0F);
  CHECK(options.solver == Solver::discrete);
  CHECK(scene.dt == 0.25F);
  CHECK(scene.steps == 7);

  World expected = world_of(options, {{{10, 10}, {}, 1}, {{20, 10}, {}, 2}});
  scatter(expected, {.count = 30,
                     .radius = {2, 3},
                     .speed = 5,
                     .mass = 4,
                     .region = Rect{0, 40, 120, 40},
                     .seed = 3});
  CHECK(disks(scene.world) == disks(expected));
}

TEST_CASE("An empty scene has the defaults", "[io]") {
  const Folder folder;
  const Scene scene = read_scene(write_file("a.toml", ""));
  CHECK(scene.dt == 1.0F / 60);
  CHECK(scene.steps == 600);
  CHECK(scene.world.options().restitution == 1);
}

TEST_CASE("A bad scene is refused with its line, key and value", "[io]") {
  const Folder folder;
  write_file("far.csv", "x,y,radius\n1,1,1\n11,1,1\n");
  const std::string box = "[world]\nsize = [10, 10]\n";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {box + "restitusion = 1",
       "a.toml:3: the key \"restitusion\" is unknown. Did you mean restitution?"},
      {"[wrold]", "a.toml:1: the key \"wrold\" is unknown. Did you mean world?"},
      {box + "restitution = 0,5", "a.toml:3: \"restitution = 0,5\" is not TOML"},
      {box + "restitution = 2", "a.toml:3: restitution is 2, but must be from 0 to 1"},
      {box + "gravity = [0, nan]", "a.toml:3: gravity is [0, nan]"},
      {box + "gravity = -10", "a.toml:3: gravity is -10, but must be [x, y]"},
      {box + "solver = \"fast\"", "a.toml:3: solver is \"fast\""},
      {"[world]\nsize = [0, 0]", "a.toml:2: size is (0, 0)"},
      {"[world]\nboundary = \"walls\"", "a.toml:2: this boundary needs a box"},
      {"[run]\ndt = -1", "a.toml:2: dt is -1"},
      {"[run]\nsteps = 1.5", "a.toml:2: steps is 1.5"},
      {box + "[particles]", "a.toml:3: particles is a table, but must be a list of tables"},
      {box + "[[particles]]\ncount = 1", "a.toml:3: radius is missing"},
      {box + "[[particles]]\ncount = 1_000_000_000_000\nradius = 1",
       "a.toml:4: count is 1000000000000"},
      {box + "[[particles]]\ncount = 1\nradius = { min = 1 }", "a.toml:5: radius has no max"},
      {box + "[[particles]]\ncount = 1\nradius = 1\nmass = 1\ndensity = 1",
       "a.toml:6: mass and density"},
      {"[[particles]]\ncount = 1\nradius = 1", "a.toml:1: region is missing"},
      {box + "[[particles]]\nfile = \"lost.csv\"", "a.toml:4: file is \"lost.csv\""},
      {box + "[[particles]]\nfile = \"far.csv\"", "far.csv:3: x is 11"},
  }));
  write_file("a.toml", text);
  CHECK_THAT(refusal([] { static_cast<void>(read_scene("a.toml")); }), StartsWith(message));
}

TEST_CASE("A scene's description is the first paragraph of its opening comment", "[io]") {
  const Folder folder;
  const auto [text, description] = GENERATE(table<std::string, std::string>(
      {{"# Two\n#\tlines. \n#\n# More.\n[world]", "Two lines."},
       {"\xEF\xBB\xBF\r\n####\r\n  ## No. #1\r\n[world] # Not this.", "No. #1"},
       {"[world] # Not this.\n# Nor this.", ""},
       {"[world]", ""}}));
  CHECK(read_scene(write_file("a.toml", text)).description == description);
}

}  // namespace carom::test
