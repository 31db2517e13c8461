#include <algorithm>

#include "fuzz.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  const auto file = fuzz::as_file(fuzz::as_text(data, size), ".carom");
  fuzz::try_file(file, [&] { static_cast<void>(read_checkpoint(file)); });

  // Hardly a change gets past the checksum, so the snapshot inside is also tried without it.
  const std::size_t before = fuzz::as_text(data, size).find("caromsnp");
  constexpr std::size_t after = 8;
  if (before == std::string_view::npos) return 0;
  World world({.threads = 1});
  try {
    world.restore(std::as_bytes(std::span(data + before, size - before - after)));
  } catch (const Error&) {
    fuzz::expect(world.size() == 0);
    return 0;
  }
  fuzz::exercise(world, 1.0F / 60);
  return 0;
}
