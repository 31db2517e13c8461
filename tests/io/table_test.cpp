#include <locale>

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

Table read(const std::string& bytes) { return read_table(write_file("in.csv", bytes)); }

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : ascii)
    bytes += big_endian ? std::string{0, letter} : std::string{letter, 0};
  return bytes;
}

}  // namespace

TEST_CASE("A table reads the same however it was saved", "[io]") {
  const Folder folder;
  const std::string bytes = GENERATE(values<std::string>({
      "x,y,radius\n1.5,-2,0.25\n3,4,1\n",
      "\xef\xbb\xbfx,y,radius\r\n1.5,-2,0.25\r\n3,4,1\r\n",
      "x,y,radius\n#9,9,1\n1.5,-2,0.25\n#later, maybe, more\n#\n3,4,1\n",
      "x,y,radius\r1.5,-2,0.25\r3,4,1",
      "x;y;radius\n1,5;-2;0,250\n3;4;1\n",
      "x\ty\tradius\n1,5\t-2\t0,25\n3\t4\t1\n",
      "# x y radius\n1.5e+00   -2.0e+00 2.5e-01\n  3 4\t1 \n",
      ",x,y,radius\n0,1.5,-2,0.25\n1,+3,4,1\n",
      "Run 7,,\n# x and y in mm\n\n X , Y ,Radius\n1.5,-2,0.25\n,,\n# paused\n3,4,1,\n\n",
      "\"label\",\"r\",\"y\",\"x\"\n\"a, \"\"b\"\"\nc\",0.25,-2,1.5\nd,\"1\",4,3",
      utf16("x\ty\tr\r\n1.5\t-2\t0.25\r\n3\t4\t1\r\n", false),
      utf16("x,y,r\n1.5,-2,0.25\n3,4,1\n", true),
  }));
  CAPTURE(bytes);
  CHECK(read(bytes).particles == std::vector<Particle>{{{1.5F, -2}, {}, 0.25F}, {{3, 4}, {}, 1}});
}

TEST_CASE("The host's locale changes no number that is read or written", "[io]") {
  struct German : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const Folder folder;
  write_file("in.csv", "x,y,radius,mass\n1234.5,2.125,0.25,1\n");
  write_file("in.toml", "[run]\ndt = 0.125\n[[particles]]\nfile = 'in.csv'\n");
  const std::locale before = std::locale::global({std::locale::classic(), new German});
  const Scene scene = read_scene("in.toml");
  write_table("out.csv", scene.world);
  std::locale::global(before);
  CHECK(scene.dt == 0.125F);
  CHECK_THAT(read_file("out.csv"), mentions("\n0,1234.5,2.125,0,0,0.25,1\n"));
}

TEST_CASE("An unknown column is named in a warning, and index is not", "[io]") {
  const Folder folder;
  const Table table = read("index,x,y,r,m,vY,vz\n9,1,2,3,4,5,6\n");
  CHECK(table.particles == std::vector<Particle>{{{1, 2}, {0, 5}, 3, 4}});
  REQUIRE(table.warnings.size() == 1);
  CHECK_THAT(table.warnings[0], StartsWith("in.csv:1: the column \"vz\""));
}

TEST_CASE("A broken or ambiguous table is refused with its line and cause", "[io]") {
  const Folder folder;
  const auto [bytes, message] = GENERATE(table<std::string, std::string>({
      {"", "in.csv:1: there is no header"},
      {"1,2,3\nx,y,r\n", "in.csv:1: a header"},
      {"x,y\n1,1\n", "in.csv:1: the header has no column radius"},
      {"x,y,r,radius\n", "in.csv:1: the column radius comes twice"},
      {"x,y,r\n1,1,1\n\nnan,1,1\n", "in.csv:4: x is \"nan\""},
      {"x,y,r\n1,1e99,1\n", "in.csv:2: y is \"1e99\""},
      {"x,y,r\n1,1,\n", "in.csv:2: radius is empty"},
      {"x,y,r\n1,1,1.5.2\n", "in.csv:2: radius is \"1.5.2\""},
      {"x,y,z,r\n1,1,0,1\n1,1,0.01,1\n", "in.csv:3: z is \"0.01\", but line 2 has \"0\""},
      {"x,y,r\n1,1,-1\n", "in.csv:2: radius is -1"},
      {"x,y,r\n#####,1,1\n", "in.csv:2: \"#####,1,1\" may be a comment or a row"},
      {"colour,x,y,r\n#000000,1,1,1\n", "in.csv:2: \"#000000,1,1,1\" may be"},
      {"x,y,r\n#N/A,1,1\n", "in.csv:2: x is \"#N/A\""},
      {"x,y,r\n1,5,1,1\n", "in.csv:2: this row has 4 fields"},
      {"x,y,r\n1,\"1,1\n", "in.csv:2: a quote"},
      {"x;y;r\n1,5;1.500;1\n", "in.csv:2: x is \"1,5\", but line 2 has \"1.500\""},
      {"x\ty\tr\n1,500\t1\t1\n", "in.csv:2: x is \"1,500\", but that comma may"},
      {"x,y,r\n1,\x1b[2J,1\n", "in.csv:2: y is \"?[2J\""},
      {std::string("x,y,r\n1\0", 8), "in.csv:2: this is not text"},
  }));
  const std::string faulty = bytes;
  CHECK_THAT(refusal([&] { read(faulty); }), StartsWith(message));
}

TEST_CASE("A written table is in order of index, and reads back to the same bits", "[io]") {
  const Folder folder;
  World world = gas(500, {});
  run(world, 20, gas_dt);
  world.add({{5, 5}, {1e-42F, -0.0F}, 1});
  write_table("out.csv", world);
  CHECK_THAT(read_file("out.csv"), StartsWith("index,x,y,vx,vy,radius,mass\n0,"));
  CHECK(world_of({}, read_table("out.csv").particles).state_hash() == world.state_hash());
}

TEST_CASE("A table may have diameters, omegaz, and one z for all", "[io]") {
  const Folder folder;
  const Table table = read("x,y,z,diameter,omegaz\n1,2,0.5,3,-4\n5,6,5e-1,1,0\n");
  CHECK(table.particles == std::vector<Particle>{{.position = {1, 2}, .radius = 1.5F, .spin = -4},
                                                 {.position = {5, 6}, .radius = 0.5F}});
  CHECK(table.warnings.empty());
}

TEST_CASE("A binary file is called that", "[io]") {
  const Folder folder;
  write_checkpoint("world.bin", gas(5, {}), frame);
  const std::string bytes = GENERATE_COPY(values<std::string>(
      {read_file("world.bin"), std::string("PK\3\4\x14\0\0\0", 8), std::string(64, 0),
       std::string("\x93NUMPY\1\0v\0", 10), std::string("\0\xd8\0\xd8\0\0", 6)}));
  CHECK_THAT(refusal([&] { read(bytes); }), mentions("binary") && !mentions("UTF"));
}

TEST_CASE("A scene gives a radius and a mass to a table that lacks them", "[io]") {
  const Folder folder;
  write_file("points.csv", "x,y\n1,2\n");
  write_file("disks.csv", "x,y,diameter\n1,2,3\n");
  const auto first = [](const std::string& keys) {
    return disk(read_scene(write_file("a.toml", "[[particles]]\n" + keys)).world, 0);
  };
  CHECK(first("file = 'points.csv'\nradius = 2") == Particle{.position = {1, 2}, .radius = 2});
  CHECK(first("file = 'disks.csv'\nmass = 7") == ball({1, 2}, {}, 1.5F, 7));
  CHECK_THAT(refusal([&] { first("file = 'disks.csv'\nradius = 2"); }),
             StartsWith("a.toml:3: radius is given here, and is also a column"));
  CHECK_THAT(refusal([&] { first("file = 'points.csv'\nradius = -2"); }),
             StartsWith("a.toml:3: radius is -2"));
}

}  // namespace carom::test
