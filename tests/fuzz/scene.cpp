#include <algorithm>

#include "fuzz.hpp"

namespace {

/// Whether it may name a file elsewhere, or ask for so many things that it would rightly be slow.
bool is_out_of_scope(std::string_view text) {
  if (text.find_first_of(std::string_view("/\\\0", 3)) != std::string_view::npos) return true;
  for (const std::string_view key : {"count", "columns", "rows"}) {
    for (std::size_t at = text.find(key); at != std::string_view::npos;
         at = text.find(key, at + 1)) {
      std::string_view value = text.substr(at + key.size());
      value = value.substr(0, value.find_first_of(",}\n"));
      const auto is_digit = [](char one) { return one >= '0' && one <= '9'; };
      if (std::ranges::count_if(value, is_digit) > 2 ||
          value.find_first_of("eEx") != std::string_view::npos)
        return true;
    }
  }
  return false;
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  if (is_out_of_scope(fuzz::as_text(data, size))) return -1;
  try {
    Scene scene = read_scene(fuzz::as_file(fuzz::as_text(data, size), ".toml"));
    if (scene.world.obstacles().size() < 100) fuzz::exercise(scene.world, scene.dt);
  } catch (const Error& refusal) {
    // It may be about a table that the scene names.
    fuzz::expect(std::string_view(refusal.what()).find(':') != std::string_view::npos);
  }
  return 0;
}
