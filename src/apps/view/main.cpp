#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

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
  std::uint64_t frames = 1;
  std::vector<std::string> keys;
};

void press_keys(Sandbox& sandbox, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (!press_key(sandbox, key, false, sandbox::Press::scripted))
      detail::fail("--keys has ", key, ", but must name keys as the window lists them");
  }
}

/// In pixels.
float left_of_canvas(const Window& window) {
  return std::round(panel_width * window.scale() * window.density());
}

void draw_frame(Window& window, const sandbox::Renderer& renderer, Sandbox& sandbox,
                double seconds) {
  window.begin_widgets();
  show_panel(sandbox, window.scale());
  const float left = left_of_canvas(window);
  sandbox.frame(seconds, window.size() - Vec2{left, 0}, window.scale() * window.density());
  renderer.draw(sandbox, static_cast<int>(left));
  Window::draw_widgets();
  const sandbox::Simulation& simulation = sandbox.simulation;
  const bool is_grid = simulation.world().options().broadphase == Broadphase::grid;
  window.set_title(detail::join("carom: ", simulation.world().size(), " disks, ",
                                is_grid ? "grid" : "all pairs",
                                simulation.is_paused() ? ", paused" : ""));
}

/// Of several, each has its number before the extension, as in shot-007.png.
std::vector<common::Output> pictures_of(const Flags& flags) {
  std::vector<common::Output> pictures(flags.frames, {"--screenshot", flags.screenshot});
  for (std::size_t at = 0; flags.frames > 1 && at < pictures.size(); ++at) {
    std::string number = std::to_string(at + 1);
    number.insert(0, std::to_string(flags.frames).size() - number.size(), '0');
    std::filesystem::path& file = pictures[at].file;
    file.replace_filename(file.stem().string() + "-" + number + file.extension().string());
  }
  return pictures;
}

void view(const Flags& flags) {
  Scene scene = flags.scene.empty() ? sandbox::default_scene() : read_scene(flags.scene);
  const std::vector<common::Output> pictures = pictures_of(flags);
  common::check_outputs(pictures, scene.files);
  common::warn_of_each(scene.warnings);
  Sandbox sandbox(std::move(scene));
  press_keys(sandbox, flags.keys);

  Window window;
  choose_style(window.scale());
  const sandbox::Renderer renderer;
  sandbox::Simulation& simulation = sandbox.simulation;
  if (!flags.screenshot.empty()) {
    simulation.set_paused(true);
    for (const common::Output& picture : pictures) {
      sandbox.take_steps(flags.steps);
      // Dear ImGui lays a frame out by what it saw in the one before.
      for (int frame = 0; frame < 3; ++frame) draw_frame(window, renderer, sandbox, 0);
      window.save_picture(picture.file);
    }
    return;
  }
  simulation.hurry_to(simulation.steps() + flags.steps, simulation.is_paused());
  constexpr double shortest_frame = 1.0 / 250;  // For a display that does not wait for its refresh.
  for (detail::Stopwatch watch; take_events(window, left_of_canvas(window), sandbox);) {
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
  CLI::Option* const screenshot =
      app.add_option("--screenshot", flags.screenshot, "Then save the picture, and exit")
          ->type_name("FILE.png");
  common::add_number(app, "--frames", flags.frames,
                     "Take the steps and save a picture this many times, with numbered names", 1,
                     1000)
      ->needs(screenshot);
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
