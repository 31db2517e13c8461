// A game in C++17 with no exceptions, which uses the C API.

#include <carom/carom.h>

int main() {
  carom_world* world = nullptr;
  if (carom_world_create(nullptr, 0, &world) != CAROM_OK) return 1;
  const bool is_right =
      carom_world_step(world, -1) == CAROM_ERROR && carom_world_step(world, 1) == CAROM_OK;
  carom_world_destroy(world);
  constexpr long standard = __cplusplus;
  return is_right && standard == 201703 ? 0 : 1;
}
