#include <cmath>
#include <string>

#include <CLI/CLI.hpp>

#include "apps/common/outputs.hpp"
#include "apps/common/usage.hpp"
#include "apps/common/warnings.hpp"
#include "apps/sandbox/controls.hpp"
#include "apps/sandbox/renderer.hpp"
#include "apps/view/input.hpp"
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
  common::check_outputs(std::array{common::Output{"--screenshot", flags.screenshot}}, scene.files);
  common::warn_of_each(scene.warnings);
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
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", std::string(version()));
  Flags flags;
  app.add_option("SCENE", flags.scene,
                 "A scene file or a checkpoint; default: a box of random disks");
  common::add_number(app, "--steps", flags.steps, "First take this many steps", 0,
                     common::most_steps);
  app.add_option("--keys", flags.keys, "Press these before that, as in Shift+P,C,1")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--screenshot", flags.screenshot, "Then save the picture, and exit")
      ->type_name("FILE.png");
  if (const auto status = common::parse(app, count, arguments)) return *status;
  view(flags);
  return 0;
}

}  // namespace
}  // namespace carom::view

int main(int count, char** arguments) {
  return carom::common::exit_status_of(
      [&] { return carom::view::parse_and_view(count, arguments); });
}
