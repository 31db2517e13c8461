#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A scene names materials, and its tables share the names", "[io]") {
  const Folder folder;
  write_file("a.csv", "x,y,r,spin,material\n5,5,1,2.5,ice\n10,5,1,0,0\n15,5,1,0,steel\n");
  const Scene scene = read_scene(write_file("a.toml", R"(
    [world]
    size = [100, 100]
    friction = 0.5
    drag = 0.25
    wall_material = "steel"
    [[material_pairs]]
    between = ["rubber", "steel"]
    restitution = 0.75
    [[material_pairs]]
    between = ["ice", "rubbre"]
    friction = 0
    [[particles]]
    file = "a.csv"
    material = "rubber"
    [[particles]]
    count = 1
    radius = 1
    material = "ice")"));

  const WorldOptions& options = scene.world.options();
  const auto name = [&](Material material) { return options.material_names.at(material); };
  CHECK(options.friction == 0.5F);
  CHECK(options.drag == 0.25F);
  CHECK(name(options.wall_material.value_or(0)) == "steel");
  REQUIRE(options.material_pairs.size() == 2);
  const auto& [between, restitution, friction, rolling_friction] = options.material_pairs[0];
  const auto [a, b] = between;
  CHECK(name(a) + name(b) == "rubbersteel");
  CHECK(restitution == 0.75F);
  CHECK(!friction);

  std::vector<std::string> names;
  for (const Particle& one : disks(scene.world)) names.push_back(name(one.material));
  CHECK(names == std::vector<std::string>{"ice", "rubber", "steel", "ice"});
  CHECK(disk(scene.world, 0).spin == 2.5F);
  CHECK(scene.warnings ==
        std::vector<std::string>{"a.toml: nothing is made of the material \"rubbre\""});
}

TEST_CASE("Names that differ only in case get a warning", "[io]") {
  const Folder folder;
  write_file("a.csv", "x,y,r,material\n5,5,1,ice\n10,5,1,Ice\n");
  CHECK(read_scene(write_file("a.toml", "[[particles]]\nfile = 'a.csv'")).warnings ==
        std::vector<std::string>{R"(a.toml: "ice" and "Ice" are two materials)"});
}

TEST_CASE("A bad material is refused with its line and cause", "[io]") {
  const Folder folder;
  write_file("mixed.csv", "x,y,r,material\n1,1,1,ice\n5,1,1,2\n");
  write_file("half.csv", "x,y,r,material\n1,1,1,1.5\n");
  write_file("formula.csv", "x,y,r,material\n1,1,1,=A1\n");
  const std::string pair = "[[material_pairs]]\nbetween = [1, 2]\n";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {"[world]\nfriction = -1", "a.toml:2: friction is -1"},
      {"[world]\nwall_material = 256", "a.toml:2: wall_material has 256"},
      {"[[material_pairs]]\nfriction = 1", "a.toml:1: between is missing"},
      {"[[material_pairs]]\nbetween = [\"ice\"]", "a.toml:2: between is"},
      {pair + "restitution = 2", "a.toml:3: restitution is 2"},
      {pair + "[[material_pairs]]\nbetween = [2, 1]", "a.toml:4: these two materials"},
      {"[[particles]]\nfile = \"mixed.csv\"", "mixed.csv:3: material is \"2\""},
      {"[[particles]]\nfile = \"half.csv\"", "half.csv:2: material is \"1.5\""},
      {"[[particles]]\nfile = \"formula.csv\"", "formula.csv:2: material is \"=A1\""},
  }));
  write_file("a.toml", text);
  CHECK_THAT(refusal([] { static_cast<void>(read_scene("a.toml")); }), StartsWith(message));
}

TEST_CASE("A written table keeps spins and materials, by name where all have one", "[io]") {
  const Folder folder;
  World world = world_of({.material_names = {"", "", "wet ice"}},
                         {{{1, 2}, {}, 1, 3, -0.1F, 2}, {{5, 2}, {}, 1, 3}});
  write_table("out.csv", world);
  CHECK(
      read_file("out.csv") ==
      "index,x,y,vx,vy,radius,mass,spin,material\n0,1,2,0,0,1,3,-0.1,wet ice\n1,5,2,0,0,1,3,0,0\n");
  CHECK(read_table("out.csv", world.options()).particles == disks(world));
  CHECK(read_table("out.csv").material_names == std::vector<std::string>{"", "wet ice"});

  world.add({.radius = 1, .material = 7});
  write_table("out.csv", world);
  CHECK(read_table("out.csv").particles == disks(world));
}

}  // namespace carom::test
