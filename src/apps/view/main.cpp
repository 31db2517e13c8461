#include <cmath>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>
#include <imgui.h>

#include "apps/cli/outputs.hpp"
#include "apps/cli/usage.hpp"
#include "apps/sandbox/controls.hpp"
#include "apps/sandbox/renderer.hpp"
#include "apps/view/panel.hpp"
#include "apps/view/window.hpp"
#include "platform/fail.hpp"
#include "platform/stopwatch.hpp"

namespace carom::view {
namespace {

using sandbox::Sandbox;

struct Flags {
  std::string scene;
  std::uint64_t steps = 0;
  std::string screenshot;
  std::vector<std::string> keys;
};

void press_keys(Sandbox& sandbox, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (!press_key(sandbox, key, false))
      detail::fail("--keys has ", key, ", but must name keys as the window lists them");
  }
}

/// Digits go by their place, as some layouts need Shift for them.
std::string name_of(const SDL_Keysym& key) {
  const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  return is_digit ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym);
}

/// Returns false once the user has closed the window.
bool take_events(Sandbox& sandbox, float pixel) {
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

void draw_frame(Window& window, const sandbox::Renderer& renderer, Sandbox& sandbox,
                double seconds) {
  Window::begin_widgets();
  show_panel(sandbox);
  const float left = std::round(panel_width * window.pixel());
  sandbox.frame(seconds, window.size() - Vec2{left, 0}, window.pixel());
  renderer.draw(sandbox, static_cast<int>(left));
  Window::draw_widgets();
  const sandbox::Simulation& simulation = sandbox.simulation;
  window.set_title(detail::join("carom: ", simulation.world().size(), " disks, ",
                                simulation.broadphase_name(),
                                simulation.is_paused ? ", paused" : ""));
}

void view(const Flags& flags) {
  Scene scene = flags.scene.empty() ? sandbox::default_scene() : read_scene(flags.scene);
  cli::check_outputs(std::array{cli::Output{"--screenshot", flags.screenshot}}, scene.files);
  for (const std::string& warning : scene.warnings) std::cerr << "warning: " << warning << '\n';
  Sandbox sandbox(std::move(scene));
  press_keys(sandbox, flags.keys);

  Window window;
  choose_style();
  const sandbox::Renderer renderer;
  sandbox.take_steps(flags.steps);
  if (!flags.screenshot.empty()) {
    // Dear ImGui lays a frame out by what it saw in the one before.
    sandbox.simulation.is_paused = true;
    for (int frame = 0; frame < 3; ++frame) draw_frame(window, renderer, sandbox, 0);
    window.save_picture(flags.screenshot);
    return;
  }
  constexpr double shortest_frame = 1.0 / 250;  // For a display that does not wait for its refresh.
  for (detail::Stopwatch watch; take_events(sandbox, window.pixel());) {
    const double seconds = watch.lap("frame");
    draw_frame(window, renderer, sandbox, seconds);
    window.show();
    if (seconds < shortest_frame) SDL_Delay(4);
  }
}

int parse_and_view(int count, char** arguments) {
  CLI::App app("Shows a scene in a window. The keys are listed there.", "carom-view");
  app.set_version_flag("--version", std::string(version()));
  Flags flags;
  app.add_option("SCENE", flags.scene,
                 "A scene file or a checkpoint; default: a box of random disks");
  cli::add_number(app, "--steps", flags.steps, "First take this many steps", 0, cli::most_steps);
  app.add_option("--keys", flags.keys, "Press these before that, as in Shift+P,C,1")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--screenshot", flags.screenshot, "Then save the picture, and exit")
      ->type_name("FILE.png");
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : cli::exit_bad_input;
  }
  view(flags);
  return 0;
}

}  // namespace
}  // namespace carom::view

int main(int count, char** arguments) {
  return carom::cli::exit_status_of([&] { return carom::view::parse_and_view(count, arguments); });
}
