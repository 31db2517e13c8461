// LAMMPS dumps and extended XYZ, read as tables.

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/keepsake.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

Table read_frames(const std::string& bytes) { return read_table(write_file("in.txt", bytes)); }

/// A frame of two atoms, in a box from (-10, 0) to (10, 8).
std::string dump(const std::string& columns, const std::string& rows) {
  return "ITEM: TIMESTEP\n100\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n"
         "-1.0e+01 1.0e+01\n0 8\n-0.5 0.5\nITEM: ATOMS " +
         columns + "\n" + rows;
}

}  // namespace

TEST_CASE("The last frame of a dump or an XYZ file is a table", "[io]") {
  const Folder folder;
  const std::string bytes = GENERATE(values<std::string>({
      dump("id x y radius", "1 0 0 9\n2 1 1 9\n") +
          dump("id type x y z vx vy vz omegaz diameter mass",
               "1 1 -5 2 0 1 -2 0 3 1 4\n2 2 5 6 0 0 0 0 0 4 8 \n"),
      "ITEM: UNITS\nlj\nITEM: TIME\n0.5\n" + dump("type xs ys zs vx vy omegaz radius mass",
                                                  "1 0.25 0.25 0.5 1 -2 3 0.5 4\n"
                                                  "2 0.75 0.75 0.5 0 0 0 2 8\n"),
      "1\nProperties=species:S:1:pos:R:3\nH 0 0 0\n"
      "2\nTime=1 Properties=type:I:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1 pbc=\"T T F\"\n"
      "1 -5 2 7 1 -2 0 0.5 4 3\n2 5 6 7 0 0 0 2 8 0\n\n",
      "2\r\nLattice=\"9 0 0 0 9 0 0 0 1\" properties=\"pos:R:3:type:I:1:masses:R:1:momenta:R:3:"
      "diameter:R:1:omegaz:R:1\"\r\n-5 2 0 1 4 4 -8 0 1 3\r\n5 6 0 2 8 0 0 0 4 0\r\n",
  }));
  CAPTURE(bytes);
  const Table table = read_frames(bytes);
  CHECK(table.particles ==
        std::vector<Particle>{{.position = {-5, 2},
                               .velocity = {1, -2},
                               .radius = 0.5F,
                               .mass = 4,
                               .spin = 3,
                               .material = 1},
                              {.position = {5, 6}, .radius = 2, .mass = 8, .material = 2}});
  CHECK(table.warnings.empty());
}

TEST_CASE("A trajectory reads back as the disks of its last frame", "[io]") {
  const Folder folder;
  World world = keepsake();
  Trajectory trajectory("out.xyz");
  trajectory.add_frame(world);
  world.step(frame);
  trajectory.add_frame(world);
  const Table table = read_table("out.xyz");
  CHECK(table.particles == disks(world));
  CHECK(table.material_names == world.options().material_names);
  CHECK(table.warnings.empty());
}

TEST_CASE("A frame that may be cut within its last number draws a warning", "[io]") {
  const Folder folder;
  const Table table = read_frames(dump("x y radius", "1 1 1\n4 4 1"));
  REQUIRE(table.warnings.size() == 1);
  CHECK_THAT(table.warnings[0], StartsWith("in.txt:11: this line has no end"));
}

TEST_CASE("A frame that is cut short, deep or incomplete is refused with its line", "[io]") {
  const Folder folder;
  const std::string good = dump("x y radius", "1 1 1\n4 4 1\n");
  const auto [bytes, message] = GENERATE_COPY(table<std::string, std::string>({
      {good + dump("x y radius", "1 1 1\n"),
       "in.txt:20: the last frame has 1 rows, but announces 2"},
      {good + "ITEM: TIMESTEP\n200\n", "in.txt:12: the last frame is cut short"},
      {dump("x y radius", "1 1 1\n4 4"), "in.txt:11: this row has 2 fields"},
      {dump("x y z radius", "1 1 0 1\n4 4 3 1\n"), "in.txt:11: z is \"3\""},
      {dump("id type x y", "1 1 1 1\n2 1 4 4\n"), "in.txt:9: the header has no column radius"},
      {"2\nProperties=pos:R:3:radius:R:1\n0 0 0 1\n", "in.txt:2: the last frame has 1 rows"},
      {"1\nProperties=pos:R:3:radius:R:1\n0 0 0 1\n5 5 0 1\n", "in.txt:4: \"5 5 0 1\" follows"},
      {"1\nProperties=pos:R:3:radius\n0 0 0 1\n", "in.txt:2: Properties is"},
      {"1\nProperties=pos:R:3:radius:R:1:momenta:R:3\n0 0 0 1 1 0 0\n",
       "in.txt:2: there are momenta"},
  }));
  const std::string faulty = bytes;
  CHECK_THAT(refusal([&] { read_frames(faulty); }), StartsWith(message));
}

}  // namespace carom::test
