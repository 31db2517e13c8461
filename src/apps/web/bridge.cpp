// What the page's script calls. bridge.js declares the same functions for it.

#include <memory>
#include <optional>
#include <string>

#include "apps/sandbox/controls.hpp"
#include "apps/sandbox/renderer.hpp"
#include "platform/compiler.hpp"
#include "platform/join.hpp"

namespace {

using carom::detail::join;
using namespace carom::sandbox;

struct Page {
  std::unique_ptr<Sandbox> sandbox;
  std::optional<Renderer> renderer;
  /// The last text that was returned.
  std::string answer;
};

Page& page() {
  static Page one;
  return one;
}

Sandbox& sandbox() { return *page().sandbox; }

const char* answer(std::string text) { return (page().answer = std::move(text)).c_str(); }

/// Returns what went wrong, or "".
const char* attempt(carom::detail::FunctionRef<void()> work) {
  try {
    work();
    return "";
  } catch (const std::exception& failure) {
    return answer(failure.what());
  }
}

std::string numbers(std::span<const float> values) {
  std::string text;
  for (const float value : values) text += join("\t", value);
  return text;
}

}  // namespace

extern "C" {

/// For a new context.
CAROM_KEEP const char* start_drawing() {
  return attempt([] { page().renderer.emplace(); });
}

/// An example's name, or "" for the default scene.
CAROM_KEEP const char* open_scene(const char* name) {
  return attempt([&] {
    page().sandbox = std::make_unique<Sandbox>(
        *name == 0 ? default_scene() : carom::read_scene(join("examples/", name, ".toml")));
  });
}

CAROM_KEEP const char* take_steps(unsigned count) {
  return attempt([&] {
    sandbox().take_steps(count);
    sandbox().simulation.is_paused = true;
  });
}

CAROM_KEEP const char* frame(double seconds, float width, float height, float pixel) {
  return attempt([&] {
    sandbox().frame(seconds, {width, height}, pixel);
    if (const auto& renderer = page().renderer) renderer->draw(sandbox());
  });
}

CAROM_KEEP bool key(const char* name, bool with_shift) {
  return press_key(sandbox(), name, with_shift);
}
CAROM_KEEP void slide(unsigned slider, float value) {
  sliders()[slider].set(sandbox().simulation, value);
}
CAROM_KEEP void press(float x, float y, bool pans) { sandbox().press({x, y}, pans); }
CAROM_KEEP void move(float x, float y) { sandbox().move({x, y}); }
CAROM_KEEP void release() { sandbox().release(); }
CAROM_KEEP void zoom(float x, float y, float factor) { sandbox().zoom({x, y}, factor); }

/// All that the panel shows. Each line has a kind, and then its fields, with tabs between them.
CAROM_KEEP const char* describe() {
  const Simulation& simulation = sandbox().simulation;
  const Plots& plots = sandbox().plots();
  std::string text;
  for (const auto& [label, value] : sandbox().readouts())
    text += join("readout\t", label, "\t", value, "\n");
  for (const auto& [name, label, run, state] : commands()) {
    text +=
        join("command\t", name, "\t", label, "\t", state == nullptr ? "" : state(sandbox()), "\n");
  }
  for (const Slider& slider : sliders()) {
    text += join("slider\t", slider.label, "\t", slider.get(simulation.world().options()), "\t",
                 slider.most(simulation), "\n");
  }
  text += join("series\tkinetic\t", Plots::history, numbers(plots.kinetic_energy), "\n");
  text += join("series\ttotal\t", Plots::history, numbers(plots.total_energy), "\n");
  text += join("series\tmeasured\t", Plots::bins, numbers(plots.speeds), "\n");
  text += join("series\tMaxwell\t", Plots::bins, numbers(plots.maxwell), "\n");
  return answer(text + join("text\tspeed-title\t", plots.speed_title(), "\ntext\tnotice\t",
                            simulation.notice()));
}

}  // extern "C"
