#include <algorithm>

#include <carom/io.hpp>

#include "support/program.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// Starts a run with no end in sight, and sends it the signal once the file has some bytes.
Outcome interrupted(const std::string& flags, const std::string& file, const std::string& signal) {
  const std::string script = "\"$@\" & while [ ! -s " + file +
                             " ] && kill -0 $!; do sleep 0.01; done; kill -" + signal +
                             " $!; wait $!";
  return program("run gas.toml --steps 1000000 --every 1 " + flags,
                 "sh " + write_file("stop.sh", script) + " ");
}

std::uint64_t hash_after(int steps) {
  Scene scene = read_scene("gas.toml");
  run(scene.world, steps, scene.dt);
  return scene.world.state_hash();
}

}  // namespace

TEST_CASE("A run goes on from its checkpoint with the same bits, and may replace it", "[apps]") {
  const Folder folder;
  write_gas();
  const std::string method = GENERATE("", "--solver discrete --broadphase brute");
  REQUIRE(program("run gas.toml --steps 5 --final whole.csv " + method).status == 0);
  REQUIRE(program("run gas.toml --steps 2 --checkpoint half.carom " + method).status == 0);
  REQUIRE(program("run half.carom --steps 3 --checkpoint half.carom --final parts.csv").status ==
          0);
  CHECK((read_file("parts.csv") == read_file("whole.csv")));
  CHECK(read_checkpoint("half.carom").world.steps() == 5);
}

TEST_CASE("Ctrl-C ends the step, writes the outputs and says how to go on", "[apps]") {
  const Folder folder;
  write_gas();
  const Outcome outcome = interrupted("--log log.csv --final end.csv --checkpoint 'my state.carom'",
                                      "log.csv", GENERATE("INT", "TERM"));
  REQUIRE(outcome.status == 1);
  const Scene scene = read_checkpoint("my state.carom");
  const std::uint64_t done = scene.world.steps();
  CHECK(scene.steps == 1'000'000 - done);
  CHECK(scene.world.state_hash() == hash_after(done));
  CHECK((read_table("end.csv").particles == disks(scene.world)));
  CHECK_THAT(outcome.err,
             mentions("carom run 'my state.carom' --steps " + std::to_string(scene.steps)));
  CHECK_THAT(outcome.err, mentions("--log log-" + std::to_string(done) + ".csv"));
}

TEST_CASE("Without --checkpoint, Ctrl-C leaves one even if an output fails", "[apps]") {
  const Folder folder;
  write_gas();
  const std::string message =
      interrupted("--log log.csv --final /dev/full --bins 7", "log.csv", "INT").err;
  CHECK_THAT(message, mentions("/dev/full: cannot be written") && mentions(" --bins 7"));
  const std::size_t start = message.find("carom run ") + 10;
  const std::string file = message.substr(start, message.find(" --steps") - start);
  CHECK(read_checkpoint(file).world.size() == 2500);
  std::filesystem::remove(file);
}

TEST_CASE("A run that is killed leaves a whole checkpoint", "[apps]") {
  const Folder folder;
  write_gas();
  interrupted("--checkpoint live.carom", "live.carom", "KILL");
  const World world = read_checkpoint("live.carom").world;
  CHECK(world.state_hash() == hash_after(world.steps()));
}

TEST_CASE("A full disk leaves the last checkpoint, and whole frames", "[apps]") {
  const Folder folder;
  write_gas();
  write_file("live.carom", "precious");
  const Outcome outcome = program("run gas.toml --checkpoint live.carom", "prlimit --fsize=50000 ");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, mentions("live.carom: cannot be written"));
  CHECK(read_file("live.carom") == "precious");
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 4);

  CHECK(program("run gas.toml --trajectory out.xyz", "prlimit --fsize=400000 ").status == 1);
  const auto lines = std::ranges::count(read_file("out.xyz"), '\n');
  CHECK((lines > 0 && lines % (2500 + 2) == 0));
}

TEST_CASE("An output that cannot be written, or is an input, is refused before the run", "[apps]") {
  const Folder folder;
  write_gas();
  REQUIRE(program("run gas.toml --steps 0 --checkpoint start.carom").status == 0);
  std::filesystem::create_symlink("missing/file", "dangling");
  const std::string flags = GENERATE(
      as<std::string>(), "gas.toml --checkpoint gas.toml", "start.carom --trajectory start.carom",
      "start.carom --final ./start.carom", "gas.toml --checkpoint missing/a.carom",
      "gas.toml --checkpoint /proc/a.carom", "gas.toml --trajectory dangling",
      "gas.toml --checkpoint new/", "gas.toml --final /dev/stdout",
      "gas.toml --checkpoint a --trajectory a", "gas.toml --checkpoint " + std::string(300, 'a'));
  const Outcome outcome = program("run " + flags + " --steps 1 --log log.csv");
  CAPTURE(flags, outcome.err);
  CHECK(outcome.status == 2);
  CHECK(!std::filesystem::exists("log.csv"));
}

}  // namespace carom::test
