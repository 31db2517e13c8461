#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t done = 0; done < times; ++done) all += text;
  return all;
}

std::string verdict_on_scene(const std::string& text) {
  return refusal([&] { static_cast<void>(read_scene(write_file("big.toml", text))); });
}

}  // namespace

TEST_CASE("A table's line may have 65,536 bytes, and no more", "[io]") {
  const Folder folder;
  const std::string ending = GENERATE("\n", "\r\n", "\r", "");
  const auto table = [&](std::size_t length) {
    return write_file("wide.csv",
                      "x,y,r,note\n1,1,1,\n2,2,1," + std::string(length - 6, 'a') + ending);
  };
  CHECK(read_table(table(65'536)).particles.size() == 2);
  for (const std::size_t length : {65'537, 1'000'000}) {
    CHECK_THAT(refusal([&] { static_cast<void>(read_table(table(length))); }),
               StartsWith("wide.csv:3: this line is too long"));
  }
}

TEST_CASE("A letter beyond ASCII is text in quotes and comments, and refused elsewhere", "[io]") {
  const Folder folder;
  CHECK_THAT(verdict_on_scene("[world]\nsize = [3900, 260Т]\n"),
             StartsWith("big.toml:2:") && mentions("beyond ASCII"));
  CHECK_THAT(verdict_on_scene("a = \"\"\"\\Т\"\"\"\n"), StartsWith("big.toml:1:"));
  const Scene scene =
      read_scene(write_file("in.toml", "# Т\n[world]\nwall_material = \"Тук\" # Т"));
  CHECK(scene.world.options().material_names.back() == "Тук");
}

TEST_CASE("A scene may write text in each of TOML's ways", "[io]") {
  const Folder folder;
  const std::string text = GENERATE(as<std::string>(), "'é a'", R"("\u00e9 a")", "'''\né a'''",
                                    "\"\"\"\\\n   é \\\n a\"\"\" # \"");
  const Scene scene = read_scene(write_file("in.toml", "[world]\nwall_material = " + text));
  CHECK(scene.world.options().material_names.back() == "é a");
}

TEST_CASE("A scene that is too large, too wide or too deep is refused", "[io]") {
  const Folder folder;
  CHECK_THAT(verdict_on_scene(repeated(std::string(99, '#') + "\n", 170'000)),
             StartsWith("big.toml: this is too large for a scene file"));
  CHECK_THAT(verdict_on_scene("\n" + std::string(1'100'000, '#')),
             StartsWith("big.toml:2: this line is too long"));
  CHECK_THAT(verdict_on_scene("a = " + std::string(100'000, '[')), StartsWith("big.toml:1:"));
  const std::string step = GENERATE("a.", "\",\".", "'='.", "\"\\\",\".");
  CHECK_THAT(verdict_on_scene("# it's\n[" + repeated(step, 100'000) + "a]\n"),
             StartsWith("big.toml:2: this key has over"));
  const std::string dots = "# " + std::string(80, '.') + "\n[[obstacles]]\npolyline = [" +
                           repeated("[0.5, 1.5], ", 20) + "]";
  CHECK(read_scene(write_file("dots.toml", dots)).world.obstacles().size() == 19);
}

}  // namespace carom::test
