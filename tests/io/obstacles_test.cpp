#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A scene has obstacles, polylines and lattices, and scatters its disks around them",
          "[io]") {
  const Folder folder;
  const Scene scene = read_scene(write_file("a.toml", R"(
    [world]
    size = [20, 20]
    [[particles]]
    count = 100
    radius = 0.5
    layer = 0b110
    removed_on_hit = true
    [[obstacles]]
    rect = [1, 2, 13, 4]
    velocity = [0, 1]
    material = "ice"
    layer = 0x80000001
    collides_with = 2
    one_way = [0, 1]
    [[obstacles]]
    polyline = [[0, 0], [1, 1], [2, 0]]
    sensor = true
    [[obstacles]]
    circle = [5, 10, 0.25]
    lattice = { columns = 2, rows = 2, spacing = [4, 3], stagger = true })"));

  const std::vector<Collider> expected{{.shape = Rect{1, 2, 13, 4},
                                        .layer = 0x8000'0001,
                                        .collides_with = 2,
                                        .one_way = {0, 1},
                                        .velocity = {0, 1},
                                        .material = 1},
                                       {.shape = Segment{{0, 0}, {1, 1}}, .sensor = true},
                                       {.shape = Segment{{1, 1}, {2, 0}}, .sensor = true},
                                       {Circle{{5, 10}, 0.25F}},
                                       {Circle{{9, 10}, 0.25F}},
                                       {Circle{{7, 13}, 0.25F}},
                                       {Circle{{11, 13}, 0.25F}}};
  const Space& obstacles = scene.world.obstacles();
  CHECK(std::ranges::equal(obstacles.ids(), expected, {},
                           [&](ColliderId id) { return obstacles.get(id); }));
  CHECK(scene.warnings.empty());
  CHECK(scene.world.query(expected[0].shape).empty());
  CHECK(disk(scene.world, 99).layer == 6);
  CHECK(disk(scene.world, 99).removed_on_hit);
}

TEST_CASE("A shape with a pixel size becomes a mask of its area", "[io]") {
  const Folder folder;
  const Scene scene =
      read_scene(write_file("a.toml", "[[obstacles]]\ncircle = [3, 4, 10]\npixel_size = 0.125"));
  const Space& obstacles = scene.world.obstacles();
  const auto placed = std::get<PlacedMask>(obstacles.get(obstacles.id(0)).shape);
  CHECK(bounding_rect(placed) == Rect{-7, -6, 20, 20});
  CHECK_THAT(placed.mask.count() / 64.0, WithinRel(314.159, 0.002));
}

TEST_CASE("A bad obstacle is refused with its line and its cause", "[io]") {
  const Folder folder;
  const auto [lines, message] = GENERATE(table<std::string, std::string>({
      {"velocity = [1, 0]", "a.toml:4: the shape is missing"},
      {"rect = [1, 1, 1, 1]\ncircle = [1, 1, 1]", "a.toml:6: rect and circle are both given"},
      {"rect = [1, 1, 0, 1]", "a.toml:5: rect has the size (0, 1)"},
      {"circle = [1, 1, -1]", "a.toml:5: circle: "},
      {"circle = [9.5, 5, 1]", "a.toml:5: circle: the obstacle reaches from x = 8.5 to 10.5"},
      {"polyline = [[1, 1]]", "a.toml:5: polyline is [[1, 1]], but must be at least two points"},
      {"polyline = [[1, 1],\n[2]]", "a.toml:6: polyline has the point [2]"},
      {"circle = [1, 1, 1]\nlayer = 1.5", "a.toml:6: layer is 1.5, but must be a whole number"},
      {"circle = [1, 1, 1]\nsensor = 1", "a.toml:6: sensor is 1, but must be true or false"},
      {"circle = [1, 1, 1]\nlattice = { rows = 2 }", "a.toml:6: spacing is missing"},
      {"circle = [1, 1, 1]\nlattice = { rows = 1e9, columns = 1e9, spacing = [1, 1] }",
       "a.toml:6: this lattice makes 1e+18 obstacles"},
      {"arc = [5, 5, 1]\npixel_size = 1", "a.toml:6: pixel_size needs a rect"},
      {"circle = [5, 5, -1]\npixel_size = 1", "a.toml:5: circle: "},
      {"circle = [5, 5, 1]\npixel_size = 0", "a.toml:6: pixel_size is 0, but must be positive"},
      {"circle = [5, 5, 1]\npixel_size = 9", "a.toml:6: pixel_size is 9, but no pixel"},
      {"circle = [5, 5, 1]\npixel_size = 1e-4", "a.toml:6: pixel_size is 0.0001, which makes"},
  }));
  write_file("a.toml",
             "[world]\nsize = [10, 10]\nboundary = \"periodic\"\n[[obstacles]]\n" + lines);
  CHECK_THAT(refusal([] { return read_scene("a.toml"); }), StartsWith(message));
}

TEST_CASE("A table keeps all 32 layers and the flags", "[io]") {
  const Folder folder;
  const std::vector<Particle> start{
      {.radius = 1},
      {.radius = 1, .layer = 0x8000'0001, .collides_with = 0xffff'fffe, .removed_on_hit = true}};
  write_table("out.csv", world_of({}, start));
  CHECK_THAT(read_file("out.csv"),
             StartsWith("index,x,y,vx,vy,radius,mass,layer,collides_with,removed_on_hit\n"));
  CHECK(read_table("out.csv").particles == start);

  const Table loose = read_table(
      write_file("in.csv", "x;y;r;layer;sensor\n0;0;1;4,0;TRUE\n0;0;1;2.000e+00;0\n0;0;1;0;1\n"));
  CHECK(loose.particles == std::vector<Particle>{{.radius = 1, .layer = 4, .sensor = true},
                                                 {.radius = 1, .layer = 2},
                                                 {.radius = 1, .layer = 0, .sensor = true}});
  REQUIRE(loose.warnings.size() == 1);
  CHECK_THAT(loose.warnings[0], StartsWith("in.csv:4: layer is 0"));
  write_file("a.toml", "[[particles]]\nfile = \"in.csv\"\nsensor = true");
  CHECK_THAT(refusal([] { return read_scene("a.toml"); }),
             StartsWith("a.toml:3: sensor is given here"));
  CHECK(
      read_table(write_file("in.csv", "x,y,r,Collides With\n0,0,1,6")).particles[0].collides_with ==
      6);
  for (const char* const layer : {"1.5", "-1", "4294967296", "1.024", "1.000", "enemy", ""}) {
    write_file("in.csv", std::string("x,y,r,layer\n0,0,1,") + layer);
    CHECK_THAT(refusal([] { return read_table("in.csv"); }), StartsWith("in.csv:2: layer is"));
  }
}

TEST_CASE("A scene has machines, and refuses a concave polygon with a way out", "[io]") {
  const Folder folder;
  const auto obstacles_in = [](const std::string& text) {
    const Scene scene = read_scene(write_file("a.toml", "[[obstacles]]\n" + text));
    std::vector<Collider> all;
    for (const ColliderId id : scene.world.obstacles().ids())
      all.push_back(scene.world.obstacles().get(id));
    return all;
  };
  CHECK(obstacles_in("capsule = [0, 1, 2, 3, 4]\nangle = 1\nangular_velocity = 2\nkick = "
                     "3\nsurface_velocity = [4, 5]\n"
                     "oscillation = { amplitude = [6, 7], frequency = 8 }") ==
        std::vector<Collider>{{.shape = Capsule{{0, 1}, {2, 3}, 4},
                               .angle = 1,
                               .oscillation = {{6, 7}, 8},
                               .angular_velocity = 2,
                               .surface_velocity = {4, 5},
                               .kick = 3}});
  CHECK(obstacles_in("arc = [1, 2, 3]")[0].shape == Shape(Arc{{1, 2}, 3}));
  CHECK(obstacles_in("arc = [1, 2, 3, 4, 5]")[0].shape == Shape(Arc{{1, 2}, 3, 4, 5}));
  // Each copy of a polyline turns about its own middle.
  const auto wheels = obstacles_in(
      "polyline = [[0, 0], [4, 0], [4, 2]]\nangle = 1\nlattice = { columns = 2, spacing = [10, 0] "
      "}");
  CHECK((wheels[0].pivot == Vec2{2, 1} && wheels[1].pivot == Vec2{2, 1} &&
         wheels[3].pivot == Vec2{12, 1}));

  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"polygon = [[0, 0], [4, 0], [1, 1], [0, 4]]", "make it a polyline"},
      {"polygon = [[0, 0], [1, 1], [2, 2]]", "a.toml:2: polygon has no area"},
      {"arc = [1, 2, 3, 4]", "[x, y, radius] or [x, y, radius, from, to]"},
      {"arc = [1, 2, 3]\noscillation = { amplitude = [1, 0] }", "a.toml:3: frequency is missing"},
  }));
  CHECK_THAT(refusal([&] { obstacles_in(text); }), mentions(message));
}

}  // namespace carom::test
