#include "support/writers.hpp"

namespace carom::test {

TEST_CASE("A longer file is replaced whole, and nothing else is left", "[io]") {
  const Folder folder;
  for (const Writer& write : writers()) {
    write(write_file("old", std::string(100'000, 'x')));
    CHECK((read_file("old") == bytes_from(write)));
    CHECK_THROWS_AS(write("nowhere/new"), std::system_error);
    CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 2);
  }
}

TEST_CASE("A read-only file is refused", "[io]") {
  const Folder folder;
  std::filesystem::permissions(write_file("locked", "precious"),
                               std::filesystem::perms::owner_read);
  for (const Writer& write : writers()) {
    CHECK_THROWS_WITH(write("locked"), StartsWith("locked: cannot be written"));
    CHECK(read_file("locked") == "precious");
  }
  std::filesystem::permissions("locked", std::filesystem::perms::owner_all);
}

TEST_CASE("Names may be in any language, in calls, in scenes and in errors", "[io]") {
  const Folder folder;
  const std::filesystem::path home = u8"Über 粒子";
  std::filesystem::create_directory(home);
  for (const Writer& write : writers()) {
    write(home / u8"файл");
    CHECK((read_file(home / u8"файл") == bytes_from(write)));
    CHECK_THROWS_WITH(write(u8"ない/файл"), StartsWith("ない/файл: cannot be written"));
  }
  write_table(home / u8"δίσκοι.csv", gas(5, {}));
  std::ofstream(home / u8"場面.toml") << "[[particles]]\nfile = 'δίσκοι.csv'\n";
  CHECK(read_scene(home / u8"場面.toml").world.size() == 5);
  CHECK_THAT(refusal([] { static_cast<void>(read_table(u8"ない.csv")); }),
             StartsWith("ない.csv: cannot be read"));
}

}  // namespace carom::test
