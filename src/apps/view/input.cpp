#include "apps/view/input.hpp"

#include <cmath>
#include <string>

#include <imgui.h>

#include "apps/sandbox/controls.hpp"
#include "apps/view/panel.hpp"
#include "apps/view/window.hpp"

namespace carom::view {
namespace {

/// Digits go by their place, as some layouts need Shift for them.
std::string name_of(const SDL_Keysym& key) {
  const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  return is_digit ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym);
}

}  // namespace

bool take_events(sandbox::Sandbox& sandbox, float pixel) {
  constexpr float zoom_per_notch = 1.2F;
  const ImGuiIO& panel = ImGui::GetIO();
  const auto on_canvas = [&](int x, int y) {
    return Vec2{static_cast<float>(x) - panel_width, static_cast<float>(y)} * pixel;
  };
  for (SDL_Event event; Window::poll(event);) {
    const SDL_Keysym& key = event.key.keysym;
    switch (event.type) {
      case SDL_QUIT: return false;
      case SDL_KEYDOWN:
        if (panel.WantTextInput || (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) break;
        if (key.sym == SDLK_ESCAPE) return false;
        press_key(sandbox, name_of(key), (key.mod & KMOD_SHIFT) != 0);
        break;
      case SDL_MOUSEBUTTONDOWN:
        if (const Vec2 at = on_canvas(event.button.x, event.button.y); at.x >= 0) {
          sandbox.press(at, event.button.button != SDL_BUTTON_LEFT);
        }
        break;
      case SDL_MOUSEBUTTONUP: sandbox.release(); break;
      case SDL_MOUSEMOTION: sandbox.move(on_canvas(event.motion.x, event.motion.y)); break;
      case SDL_MOUSEWHEEL: {
        SDL_Point pointer{};
        SDL_GetMouseState(&pointer.x, &pointer.y);
        if (const Vec2 at = on_canvas(pointer.x, pointer.y); at.x >= 0) {
          sandbox.zoom(at, std::pow(zoom_per_notch, static_cast<float>(event.wheel.y)));
        }
        break;
      }
      default: break;
    }
  }
  return true;
}

}  // namespace carom::view
