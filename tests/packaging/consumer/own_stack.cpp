// For Emscripten: the stack has the size that this program asked for.

#include <carom/carom.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten/stack.h>

int main() {
  const carom::World world;
  return emscripten_stack_get_base() - emscripten_stack_get_end() == 4U << 20U ? 0 : 1;
}
#endif
