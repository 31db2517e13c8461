#include "fuzz.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  const auto file = fuzz::as_file(fuzz::as_text(data, size), ".csv");
  fuzz::try_file(file, [&] {
    const Table table = read_table(file);
    World world({.material_names = table.material_names, .threads = 1});
    world.add(table.particles);
  });
  return 0;
}
