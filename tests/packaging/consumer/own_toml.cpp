// A program that uses toml++ too, with its assertions on. They fire on this scene.

#undef NDEBUG
#include <fstream>

#include <toml++/toml.h>

#include <carom/io.hpp>

int main() {
  if (toml::parse("[own]\nkey = 1")["own"]["key"] != 1) return 1;
  std::ofstream("bad.toml") << "[=]\n";
  try {
    static_cast<void>(carom::read_scene("bad.toml"));
  } catch (const carom::Error&) {
    return 0;
  }
  return 1;
}
