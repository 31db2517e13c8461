#include <future>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"
#include "support/writers.hpp"

namespace carom::test {
namespace {

struct stat status_of(const char* file) {
  struct stat status{};
  REQUIRE(stat(file, &status) == 0);
  return status;
}

}  // namespace

TEST_CASE("Writing replaces the file behind a link, and leaves nothing else", "[io]") {
  const Folder folder;
  std::filesystem::create_symlink(write_file("real.csv", "old"), "link.csv");
  write_table("link.csv", World());
  CHECK_THAT(read_file("real.csv"), StartsWith("index,"));
  CHECK_THROWS_AS(write_table("nowhere/out.csv", World()), std::system_error);
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 2);
}

TEST_CASE("A file that is replaced keeps its owner and mode", "[io]") {
  const Folder folder;
  for (const Writer& write : writers()) {
    for (const mode_t mode : {0600, 0664}) {
      write_file("old", "old");
      // Only root can give a file away.
      if (geteuid() == 0) REQUIRE(chown("old", 1234, 5678) == 0);
      REQUIRE(chmod("old", mode) == 0);
      const struct stat before = status_of("old");
      write("old");
      const struct stat after = status_of("old");
      CHECK((read_file("old") == bytes_from(write)));
      CHECK(after.st_mode == before.st_mode);
      CHECK((after.st_uid == before.st_uid && after.st_gid == before.st_gid));
    }
  }
}

TEST_CASE("A pipe is written to, and stays a pipe", "[io]") {
  const Folder folder;
  REQUIRE(mkfifo("pipe", 0600) == 0);
  for (const Writer& write : writers()) {
    auto received = std::async(std::launch::async, [] { return read_file("pipe"); });
    write("pipe");
    CHECK((received.get() == bytes_from(write)));
    CHECK(std::filesystem::is_fifo("pipe"));
  }
}

TEST_CASE("A file that the process has open, as /dev/stdout may be, is added to", "[io]") {
  const Folder folder;
  for (const Writer& write : writers()) {
    const int descriptor = open(write_file("open", "before\n").c_str(), O_WRONLY | O_APPEND);
    write("/dev/fd/" + std::to_string(descriptor));
    CHECK(::write(descriptor, "after\n", 6) == 6);
    close(descriptor);
    CHECK((read_file("open") == "before\n" + bytes_from(write) + "after\n"));
  }
}

TEST_CASE("A file with no end is refused", "[io]") {
  CHECK_THAT(refusal([] { static_cast<void>(read_table("/dev/zero")); }), mentions("not text"));
  CHECK_THAT(refusal([] { static_cast<void>(read_scene("/dev/zero")); }), mentions("not text"));
}

}  // namespace carom::test
