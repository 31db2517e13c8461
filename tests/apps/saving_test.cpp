#include <algorithm>

#include <carom/io.hpp>

#include "support/program.hpp"
#include "support/test.hpp"

namespace carom::test {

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

TEST_CASE("A file is flushed before it is renamed, and its folder after", "[apps]") {
  const Folder folder;
  write_gas();
  CHECK(program("run gas.toml --final end.csv", stopped_at(0, 0)).err ==
        "call: flush\ncall: rename\ncall: flush folder\n");
}

TEST_CASE("Outputs that are sent to standard output come in order", "[apps]") {
  const Folder folder;
  write_gas();
  const Outcome files = program("run gas.toml --log log.csv --final end.csv");
  const std::string expected =
      read_file("log.csv") + read_file("end.csv") + files.out.substr(0, files.out.find('\n'));
  CHECK(program("run gas.toml --log /dev/stdout --final /dev/stdout").out.starts_with(expected));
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
  std::filesystem::permissions(write_file("locked", "precious"),
                               std::filesystem::perms::owner_read);
  const std::string flags = GENERATE(
      as<std::string>(), "gas.toml --checkpoint gas.toml", "start.carom --trajectory start.carom",
      "start.carom --final ./start.carom", "gas.toml --checkpoint missing/a.carom",
      "gas.toml --checkpoint /proc/a.carom", "gas.toml --trajectory dangling",
      "gas.toml --checkpoint new/", "gas.toml --final out.txt", "gas.toml --final locked",
      "gas.toml --trajectory locked", "gas.toml --checkpoint a --trajectory a",
      "gas.toml --checkpoint " + std::string(300, 'a'));
  const Outcome outcome = program("run " + flags + " --steps 1 --log log.csv");
  CAPTURE(flags, outcome.err);
  CHECK(outcome.status == 2);
  CHECK(!std::filesystem::exists("log.csv"));
}

}  // namespace carom::test
