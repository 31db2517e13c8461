#include <numbers>
#include <sstream>

#include <nlohmann/json.hpp>

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

std::vector<std::vector<double>> numbers_below_header(const std::string& file) {
  std::istringstream lines(read_file(file));
  std::vector<std::vector<double>> rows;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(std::stod(cell));
  }
  return rows;
}

}  // namespace

TEST_CASE("run does what the library does, and reports it", "[apps]") {
  const Folder folder;
  write_gas();
  const Outcome outcome =
      program("run gas.toml --warmup 3 --steps 5 --threads 7 --simd scalar --final end.csv --json");
  REQUIRE(outcome.status == 0);
  CHECK(outcome.err.empty());

  Scene scene = read_scene("gas.toml");
  run(scene.world, 3, scene.dt);
  Meter meter;
  for (int step = 0; step < 5; ++step) {
    scene.world.step(scene.dt);
    meter.record(scene.world);
  }
  const auto summary = nlohmann::json::parse(outcome.out);
  CHECK(summary["particles"] == 2500);
  CHECK(summary["steps"] == 5);
  CHECK(summary["threads"] == 7);
  CHECK(summary["simd"] == "scalar");
  CHECK(summary["time"] == scene.world.time());
  CHECK(summary["collisions"] == meter.totals().collisions);
  CHECK(summary["pressure"] == meter.pressure().value_or(-1));
  CHECK(std::stoull(summary["state_hash"].get<std::string>(), nullptr, 16) ==
        scene.world.state_hash());
  CHECK((read_table("end.csv").particles == disks(scene.world)));
}

TEST_CASE("run logs at each interval and at the end, and writes the distributions", "[apps]") {
  const Folder folder;
  write_gas();
  REQUIRE(program("run gas.toml --every 4 --log log.csv --speed-distribution v.csv "
                  "--radial-distribution g.csv --bins 20 --max-distance 4")
              .status == 0);
  CHECK_THAT(read_file("log.csv"), StartsWith("step,time,kinetic_energy,"));
  const auto log = numbers_below_header("log.csv");
  REQUIRE(log.size() == 3);
  CHECK((log[0][0] == 4 && log[1][0] == 8 && log[2][0] == 10));
  CHECK_THAT(log[2][2], WithinRel(2500 * std::numbers::pi * 20 * 20 / 2, 1e-5));

  const auto speeds = numbers_below_header("v.csv");
  double share = 0;
  for (const auto& row : speeds) share += row[1] * 2 * speeds[0][0];
  CHECK_THAT(share, WithinAbs(1, 1e-9));
  const auto g = numbers_below_header("g.csv");
  REQUIRE(g.size() == 20);
  CHECK((g[5][1] == 0 && g[10][1] > 1));
}

TEST_CASE("A gas that settles into a thin layer ends its g(r) sooner", "[apps]") {
  const Folder folder;
  write_file("a.toml",
             "[world]\nsize = [100, 30]\ngravity = [0, -100]\nrestitution = 0\n"
             "[[particles]]\ncount = 150\nradius = 1");
  const Outcome outcome =
      program("run a.toml --steps 200 --radial-distribution g.csv --final end.csv");
  CHECK_THAT(outcome.err, mentions("drawn together"));
  REQUIRE(outcome.status == 0);
  const auto g = numbers_below_header("g.csv");
  REQUIRE(!g.empty());
  CHECK_THAT(g[0][0], WithinRel(10.0 / 100 / 2, 1e-6));
  CHECK(g.back()[0] < longest_pair_distance(world_of({}, read_table("end.csv").particles)));
}

TEST_CASE("run warns of a step that reached its bound, and says what to change", "[apps]") {
  const Folder folder;
  write_file("fast.csv", "x,y,vx,r\n5,5,1e9,1\n");
  write_file("fast.toml", "[world]\nsize = [10, 10]\n[[particles]]\nfile = \"fast.csv\"");
  const Outcome outcome = program("run fast.toml --steps 2 --json");
  CHECK(nlohmann::json::parse(outcome.out)["limited_steps"] == 2);
  CHECK_THAT(outcome.err, mentions("shorten dt"));
}

TEST_CASE("run writes the contacts at the end", "[apps]") {
  const Folder folder;
  write_file("two.csv", "x,y,r,mass\n5,1,1,2\n5,3,1,3\n");
  write_file("two.toml",
             "[world]\nsize = [10, 10]\ngravity = [0, -10]\nrestitution = 0\n[[particles]]\nfile = "
             "\"two.csv\"");
  REQUIRE(program("run two.toml --steps 200 --contacts c.csv").status == 0);
  const std::string text = read_file("c.csv");
  CHECK_THAT(text, StartsWith("index,other,other_index,x,y,normal_x,normal_y,normal_force,tangent_"
                              "force\n0,wall,2,5,"));
  CHECK_THAT(std::stod(text.substr(text.find(",0,1,") + 5)), WithinRel(50, 0.01));
  CHECK_THAT(text, mentions("\n0,particle,1,5,"));
}

TEST_CASE("Every example scene runs", "[apps]") {
  const Folder folder;
  for (const auto& entry : std::filesystem::directory_iterator(CAROM_EXAMPLES)) {
    if (entry.path().extension() != ".toml") continue;
    const Outcome outcome = program("run --steps 2 '" + entry.path().string() + "'");
    CHECK_THAT(outcome.out, mentions("disks, 2 steps"));
    CHECK(outcome.err.empty());
  }
}

TEST_CASE("run warns of disks too far out for float32", "[apps]") {
  const Folder folder;
  write_file("far.csv", "x,y,r\n1e5,0,1\n");
  write_file("far.toml", "[[particles]]\nfile = \"far.csv\"");
  const Outcome outcome = program("run far.toml");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, mentions("coarse"));
}

TEST_CASE("pairs lists touching rows in order", "[apps]") {
  const Folder folder;
  write_file("in.csv", "x,y,radius\n9,0,1\n0,0,1\n2,0,1\n8,0,1\n");
  CHECK(program("pairs in.csv").out == "a,b\n0,3\n1,2\n");
  CHECK(program("pairs in.csv --broadphase brute --count").out == "2\n");
}

TEST_CASE("pairs looks across the edges of a period", "[apps]") {
  const Folder folder;
  write_file("in.csv", "x,y,radius\n0.5,5,1\n9.5,5,1\n5,0.5,1\n5,9.5,1\n");
  CHECK(program("pairs in.csv").out == "a,b\n");
  CHECK(program("pairs in.csv --period 10").out == "a,b\n0,1\n2,3\n");
  CHECK(program("pairs --period 0,10 in.csv").out == "a,b\n2,3\n");
  CHECK_THAT(program("pairs in.csv --period -1").err, mentions("period"));
}

TEST_CASE("scale times each count on each number of threads", "[apps]") {
  const Folder folder;
  write_gas();
  REQUIRE(program("scale --particles 100,6000 gas.toml --threads 3 --steps 2 --csv s.csv").status ==
          0);
  CHECK_THAT(read_file("s.csv"), StartsWith("particles,threads,ns_per_particle_step,"));
  const auto rows = numbers_below_header("s.csv");
  REQUIRE(rows.size() == 4);
  CHECK((rows[0][0] == 100 && rows[0][1] == 1 && rows[3][0] == 6000 && rows[3][1] == 3));
  CHECK_THAT(rows[3][4], WithinAbs(rows[2][2] / rows[3][2], 0.02));
  CHECK_THAT(rows[3][5], WithinAbs(rows[3][4] / 3, 0.01));

  CHECK_THAT(
      read_file("s.csv"),
      mentions(
          ",serial_percent,projected_speed_up_8,projected_speed_up_16,projected_speed_up_64\n"));
  // A small world stays on one thread, and a large one does not.
  CHECK((rows[0][14] == 100 && rows[2][14] < 100));
  CHECK((rows[2][15] > 0 && rows[2][17] > 0));
}

TEST_CASE("run writes a trace in which tasks lie within their phases", "[apps]") {
  const Folder folder;
  write_file("a.toml",
             "[world]\nsize = [300, 300]\n[[particles]]\ncount = 9000\nradius = 1\nspeed = 9");
  const Outcome outcome = program("run a.toml --steps 3 --threads 2 --trace t.json --json");
  const auto summary = nlohmann::json::parse(outcome.out);
  CHECK((summary["median_step_ms"] > 0 && summary["median_step_ms"] <= summary["p99_step_ms"]));

  const auto trace = nlohmann::json::parse(read_file("t.json"));
  std::vector<std::pair<double, double>> sorts;
  std::size_t tasks = 0;
  for (const auto& event : trace["traceEvents"]) {
    if (event["name"] != "sort") continue;
    const double begin = event["ts"];
    const double end = begin + event["dur"].get<double>();
    if (event["tid"] == 0) {
      sorts.emplace_back(begin, end);
    } else {
      ++tasks;
      CHECK(std::ranges::any_of(
          sorts, [&](auto phase) { return phase.first <= begin && end <= phase.second + 0.01; }));
    }
  }
  CHECK(sorts.size() == 3);
  CHECK(tasks >= 12);
}

TEST_CASE("info lists what can run here", "[apps]") {
  const Folder folder;
  const auto info = nlohmann::json::parse(program("info --json").out);
  CHECK(info["version"] == std::string(version()));
  CHECK(info["simd"][0] == "scalar");
  CHECK(info["simd"].size() == simd_levels().size());
}

TEST_CASE("Bad usage ends with status 2, and changes no file", "[apps]") {
  const Folder folder;
  write_gas();
  const std::string scene = read_file("gas.toml");
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "run"},
      {"walk", "walk"},
      {"run", "SCENE"},
      {"run lost.toml", "lost.toml: cannot be read"},
      {"run gas.toml --steps -1", "--steps"},
      {"run gas.toml --threads 0", "--threads"},
      {"run gas.toml --simd mmx", "mmx"},
      {"run gas.toml --max-pairs 1", "max_pairs"},
      {"run gas.toml --radial-distribution g.csv --max-distance 500", "max_distance is 500"},
      {"run gas.toml --log a.csv --final a.csv", "names that file too"},
      {"run gas.toml --final nowhere/end.csv", "cannot be written"},
      {"run gas.toml --final ./gas.toml", "that is an input"},
  }));
  const Outcome outcome = program(arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, mentions(message));
  CHECK(outcome.out.empty());
  CHECK(read_file("gas.toml") == scene);
}

TEST_CASE("A write that fails ends with status 1, and spares the old file", "[apps]") {
  const Folder folder;
  write_gas();
  write_file("end.csv", "precious");
  const Outcome outcome = program("run gas.toml --final end.csv", "prlimit --fsize=4096");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, mentions("end.csv: cannot be written"));
  CHECK(read_file("end.csv") == "precious");
}

}  // namespace carom::test
