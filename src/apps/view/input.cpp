#include "apps/view/input.hpp"

#include <cmath>

#include <imgui.h>

#include "apps/sandbox/controls.hpp"

namespace carom::view {
namespace {

using sandbox::Pointer;
using sandbox::Sandbox;

/// No finger has this id.
constexpr std::int64_t mouse = INT64_MIN;

/// A Latin letter goes by what is printed on it. Any other key goes by its place, as some layouts
/// have other letters, and some need Shift for digits.
const char* name_of(const SDL_Keysym& key) {
  const bool is_latin = key.sym >= SDLK_a && key.sym <= SDLK_z;
  return is_latin ? SDL_GetKeyName(key.sym) : SDL_GetScancodeName(key.scancode);
}

void take_key(const SDL_KeyboardEvent& event, Sandbox& sandbox) {
  const SDL_Keysym& key = event.keysym;
  if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;
  press_key(sandbox, name_of(key), (key.mod & KMOD_SHIFT) != 0,
            event.repeat != 0 ? sandbox::Press::repeated : sandbox::Press::first);
}

void take_finger(const SDL_TouchFingerEvent& finger, Vec2 at, Sandbox& sandbox) {
  // A touchpad's fingers are not on the picture.
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(finger.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)
    return;
  if (finger.type == SDL_FINGERDOWN && at.x >= 0)
    sandbox.press(finger.fingerId, Pointer::finger, at);
  if (finger.type == SDL_FINGERMOTION) sandbox.gestures.move(finger.fingerId, at, sandbox.camera);
  if (finger.type == SDL_FINGERUP) sandbox.gestures.release(finger.fingerId);
}

}  // namespace

bool take_events(const Window& window, float left, Sandbox& sandbox) {
  constexpr float zoom_per_notch = 1.2F;
  const auto on_canvas = [&](int x, int y) {
    return Vec2{static_cast<float>(x), static_cast<float>(y)} * window.density() - Vec2{left, 0};
  };
  for (SDL_Event event; Window::poll(event);) {
    switch (event.type) {
      case SDL_QUIT: return false;
      case SDL_KEYDOWN:
        if (ImGui::GetIO().WantTextInput) break;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        take_key(event.key, sandbox);
        break;
      case SDL_MOUSEBUTTONDOWN: {
        // SDL also reports the first finger as a mouse, which is for the panel.
        const Vec2 at = on_canvas(event.button.x, event.button.y);
        if (at.x < 0 || event.button.which == SDL_TOUCH_MOUSEID) break;
        sandbox.press(
            mouse,
            event.button.button == SDL_BUTTON_LEFT ? Pointer::left_button : Pointer::other_button,
            at);
        break;
      }
      case SDL_MOUSEBUTTONUP: sandbox.gestures.release(mouse); break;
      case SDL_MOUSEMOTION:
        sandbox.gestures.move(mouse, on_canvas(event.motion.x, event.motion.y), sandbox.camera);
        break;
      case SDL_MOUSEWHEEL: {
        SDL_Point pointer{};
        SDL_GetMouseState(&pointer.x, &pointer.y);
        if (const Vec2 at = on_canvas(pointer.x, pointer.y); at.x >= 0)
          sandbox.camera.zoom(at, std::pow(zoom_per_notch, static_cast<float>(event.wheel.y)));
        break;
      }
      case SDL_FINGERDOWN:
      case SDL_FINGERMOTION:
      case SDL_FINGERUP: {
        const Vec2 size = window.size();
        take_finger(event.tfinger, {event.tfinger.x * size.x - left, event.tfinger.y * size.y},
                    sandbox);
        break;
      }
      default: break;
    }
  }
  return true;
}

}  // namespace carom::view
