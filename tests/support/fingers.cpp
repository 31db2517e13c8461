// Preloaded into carom-view, this plays a touch screen: a virtual display has none. CAROM_FINGERS
// lists its events, each as "down", "move" or "up", a finger's number, and x and y from 0 to 1.

#include <sstream>
#include <string>

#include <SDL.h>
#include <dlfcn.h>

namespace {

Uint32 type_of(const std::string& word) {
  if (word == "move") return SDL_FINGERMOTION;
  return word == "down" ? SDL_FINGERDOWN : SDL_FINGERUP;
}

}  // namespace

/// They all come at once, after the first frame.
extern "C" void SDL_GL_SwapWindow(SDL_Window* window) {
  static std::istringstream script(SDL_getenv("CAROM_FINGERS"));
  SDL_Event event{};
  for (std::string word;
       script >> word >> event.tfinger.fingerId >> event.tfinger.x >> event.tfinger.y;) {
    event.type = type_of(word);
    SDL_PushEvent(&event);
  }
  reinterpret_cast<void (*)(SDL_Window*)>(dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
}
