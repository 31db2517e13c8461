#include <algorithm>
#include <csignal>
#include <map>

#include <nlohmann/json.hpp>

#include <carom/io.hpp>

#include "support/program.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

const std::string outputs =
    " --every 3 --log log.csv --trajectory frames.xyz --final end.csv --speed-distribution v.csv"
    " --radial-distribution g.csv --profile p.csv --checkpoint live.carom --json";
const std::string whole_run = "run cooling.toml --warmup 7 --steps 10" + outputs;
const std::vector<std::string> text_files{"log.csv", "frames.xyz", "end.csv",
                                          "v.csv",   "g.csv",      "p.csv"};

/// It cools fast, so a step that is counted in the wrong place shows in every mean.
void write_cooling_gas(int seed = 1) {
  write_file("cooling.toml",
             "[world]\nsize = [24, 24]\nboundary = 'periodic'\nrestitution = 0.8\n[run]\ndt = 0.1\n"
             "[[particles]]\ncount = 60\nradius = 1\nspeed = 9\nseed = " +
                 std::to_string(seed));
}

using Files = std::map<std::string, std::string>;

Files texts() {
  Files all;
  for (const std::string& name : text_files) all[name] = read_file(name);
  return all;
}

/// With the summary, less its timings.
Files results_of(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  auto summary = nlohmann::json::parse(outcome.out);
  for (const char* key : {"ns_per_particle_step", "median_step_ms", "p99_step_ms", "phases"}) {
    summary.erase(key);
  }
  Files all = texts();
  all["summary"] = summary.dump();
  return all;
}

void remove_outputs() {
  for (const std::string& name : text_files) fs::remove(name);
  fs::remove("live.carom");
}

/// Leaves the files of a run that has taken at least that many steps, and its messages.
Outcome stop_after(std::uint64_t steps, int signal, const std::string& command = whole_run) {
  for (std::size_t call = 1;; ++call) {
    remove_outputs();
    Outcome outcome = program(command, stopped_at(call, signal));
    REQUIRE(outcome.status == -signal);
    if (fs::exists("live.carom") && read_checkpoint("live.carom").world.steps() >= steps)
      return outcome;
  }
}

}  // namespace

TEST_CASE("A run that is stopped at any moment goes on to the outputs of an unbroken one",
          "[apps]") {
  const Folder folder;
  write_cooling_gas();
  const Outcome unbroken = program(whole_run, stopped_at(0, 0));
  const Files expected = results_of(unbroken);
  const std::size_t calls = std::ranges::count(unbroken.err, '\n');
  const std::size_t first_checkpoint =
      1 + std::ranges::count(unbroken.err.substr(0, unbroken.err.find("rename")), '\n');
  REQUIRE(calls > 40);

  const int signal = GENERATE(SIGKILL, SIGHUP);
  const bool is_over_older_files = GENERATE(false, true);
  for (std::size_t call = 1; call <= calls; ++call) {
    CAPTURE(signal, is_over_older_files, call);
    remove_outputs();
    for (const std::string& name : text_files) {
      if (is_over_older_files) write_file(name, "from an earlier run\n");
    }
    REQUIRE(program(whole_run, stopped_at(call, signal)).status == -signal);
    if (signal == SIGKILL && call <= first_checkpoint) continue;
    // The run that goes on is killed too, unless it has fewer calls left.
    program("run live.carom" + outputs, stopped_at(1 + call % 11, SIGKILL));
    REQUIRE((results_of(program("run live.carom" + outputs)) == expected));
  }
}

TEST_CASE("A run goes on in another folder, from an earlier copy of its checkpoint", "[apps]") {
  const Folder folder;
  write_cooling_gas();
  stop_after(GENERATE(2, 10), SIGKILL);
  const std::string early = read_file("live.carom");
  const Files expected = results_of(program("run live.carom" + outputs));

  const Folder elsewhere;
  for (const std::string& name : text_files) write_file(name, expected.at(name));
  write_file("early.carom", early);
  CHECK((results_of(program("run early.carom" + outputs)) == expected));
}

TEST_CASE("A run that goes on destroys no file of another run", "[apps]") {
  const Folder folder;
  write_cooling_gas(2);
  REQUIRE(program(whole_run).status == 0);
  Files others = texts();
  others["other.carom"] = read_file("live.carom");

  write_cooling_gas();
  stop_after(GENERATE(1, 10), GENERATE(SIGKILL, SIGTERM));
  Files own = texts();
  own["live.carom"] = read_file("live.carom");
  for (const auto& [name, foreign] : others) {
    CAPTURE(name);
    remove_outputs();
    for (const auto& [own_name, bytes] : own) {
      if (!bytes.empty()) write_file(own_name, bytes);
    }
    write_file(name, foreign);
    const Outcome outcome =
        program("run live.carom" + (name == "other.carom" ? " --checkpoint " + name : outputs));
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(name + ", but that does not hold what this run has written"));
    CHECK((read_file(name) == foreign));
  }
}

TEST_CASE("A finished run says so, and changes nothing", "[apps]") {
  const Folder folder;
  write_cooling_gas();
  const Files expected = results_of(program(whole_run));
  const std::string checkpoint = read_file("live.carom");
  const Outcome again = program("run live.carom" + outputs, stopped_at(1, SIGKILL));
  CHECK_THAT(again.err, mentions("this run is finished"));
  CHECK((results_of(again) == expected));
  CHECK((read_file("live.carom") == checkpoint));
}

TEST_CASE("More steps after a finished run have their own summary, and continue its log",
          "[apps]") {
  const Folder folder;
  write_cooling_gas();
  const Files expected = results_of(program("run cooling.toml --steps 12" + outputs));
  REQUIRE(program("run cooling.toml --steps 6" + outputs).status == 0);
  const Outcome more = program("run live.carom --steps 6" + outputs);
  CHECK(nlohmann::json::parse(more.out)["steps"] == 6);
  for (const char* name : {"log.csv", "frames.xyz", "end.csv"}) {
    CHECK((read_file(name) == expected.at(name)));
  }
}

TEST_CASE("They do not cut off what has been written since", "[apps]") {
  const Folder folder;
  write_cooling_gas();
  REQUIRE(program("run cooling.toml --steps 6 --every 3 --checkpoint short.carom --log log.csv")
              .status == 0);
  REQUIRE(program("run cooling.toml --steps 30 --every 3 --log log.csv").status == 0);
  const std::string longer = read_file("log.csv");
  CHECK(program("run short.carom --steps 3 --log log.csv").status == 2);
  CHECK(read_file("log.csv") == longer);
}

TEST_CASE("A checkpoint that holds no run takes the steps that it has left", "[apps]") {
  const Folder folder;
  write_checkpoint("library.carom", gas(50, {}), gas_dt, 4);
  write_file("log.csv", "from an earlier run\n");
  const Outcome outcome = program("run library.carom --log log.csv --json");
  CHECK(nlohmann::json::parse(outcome.out)["steps"] == 4);
  CHECK(std::ranges::count(read_file("log.csv"), '\n') == 1 + 4);
}

TEST_CASE(
    "A signal ends the step, and the run writes its outputs, says how to go on and dies of it",
    "[apps]") {
  const Folder folder;
  write_cooling_gas();
  const Files expected = results_of(program(whole_run));
  const Outcome outcome = stop_after(10, GENERATE(SIGINT, SIGTERM, SIGHUP));
  const Scene scene = read_checkpoint("live.carom");
  CHECK((scene.world.steps() == 10 && scene.steps == 7));
  CHECK((read_table("end.csv").particles == disks(scene.world)));
  CHECK(nlohmann::json::parse(outcome.out)["steps"] == 3);

  const std::string advice = outcome.err.substr(outcome.err.find("carom run ") + 6);
  CHECK((results_of(program(advice.substr(0, advice.find('\n')))) == expected));
}

TEST_CASE("A signal that is ignored at the start stays ignored", "[apps]") {
  const Folder folder;
  write_cooling_gas();
  const Files expected = results_of(program(whole_run));
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const std::string ignoring = "--ignore-signal=" + std::to_string(signal) + " ";
  CHECK((results_of(program(whole_run, ignoring + stopped_at(20, signal))) == expected));
}

TEST_CASE("Without --checkpoint, a signal leaves one even if an output fails", "[apps]") {
  const Folder folder;
  write_cooling_gas();
  fs::create_directory("my files");
  const Outcome outcome = program("run cooling.toml --log log.csv --final /dev/full --bins 7",
                                  "TMPDIR='my files' " + stopped_at(1, SIGINT));
  const fs::path spare = fs::directory_iterator("my files")->path();
  CHECK(read_checkpoint(spare).world.steps() == 1);
  CHECK_THAT(outcome.err, mentions("/dev/full: cannot be written") && mentions(" --bins 7") &&
                              mentions("carom run '" + spare.string() + "'"));
}

TEST_CASE("The run in a stored checkpoint of format version 2 still has its summary", "[apps]") {
  const Folder folder;
  fs::copy_file(CAROM_TESTS "/io/version2.carom", "old.carom");
  const Outcome outcome = program("run old.carom --json");
  REQUIRE(outcome.status == 0);
  CHECK(nlohmann::json::parse(outcome.out)["steps"] == 256);
  CHECK(read_file("old.carom") == read_file(CAROM_TESTS "/io/version2.carom"));
}

}  // namespace carom::test
