// What the page's script calls. bridge.js declares the same functions for it.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <string>

#include "apps/sandbox/address.hpp"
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

/// Lines of fields, with tabs between them.
struct Lines {
  std::string text;

  void add(std::string_view kind, const auto&... fields) {
    text += kind;
    (add_field(join(fields)), ...);
    text += '\n';
  }
  void add_field(std::string field) {
    std::ranges::replace_if(
        field, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
    text.append("\t").append(field);
  }
};

std::string css_of(Colour colour) {
  return join("rgb(", int{colour.red}, " ", int{colour.green}, " ", int{colour.blue}, " / ",
              colour.alpha * 100 / 255, "%)");
}

/// In thousandths, as "x y x y".
std::string points_of(const Chart::Series& series) {
  std::string text;
  for (const auto [x, y] : series.points)
    text += join(std::lround(1000 * x), " ", std::lround(1000 * y), " ");
  return text;
}

void describe_controls(Lines& lines) {
  for (const Button& button : buttons()) {
    const Control& control = *button.control;
    const auto row = static_cast<std::size_t>(control.row);
    constexpr std::array<std::string_view, 3> kinds{"action", "toggle", "choice"};
    lines.add("button", row, row_titles[row], kinds[static_cast<std::size_t>(control.kind)],
              control.key, button.label(), button.is_shown(sandbox()) ? "shown" : "",
              button.is_on(sandbox()) ? "on" : "");
  }
  const Simulation& simulation = sandbox().simulation;
  for (const Slider& slider : sliders())
    lines.add("slider", slider.label, slider.get(simulation.world().options()),
              slider.most(simulation));
}

void describe_legend(Lines& lines) {
  const Legend& legend = sandbox().sketch().legend;
  for (const Colour colour : legend.ramp) lines.add("ramp", css_of(colour));
  lines.add("text", "low", legend.low);
  lines.add("text", "quantity", legend.quantity);
  lines.add("text", "high", legend.high);
  for (const auto& [colour, meaning] : legend.swatches)
    lines.add("swatch", css_of(colour), meaning);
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

CAROM_KEEP const char* address() { return answer(address_of(sandbox())); }
CAROM_KEEP const char* follow(const char* address) {
  return attempt([&] { go_to(sandbox(), address); });
}
CAROM_KEEP void say(const char* notice) { sandbox().simulation.say(notice); }

CAROM_KEEP const char* frame(double seconds, float width, float height, float pixel) {
  return attempt([&] {
    sandbox().frame(seconds, {width, height}, pixel);
    if (const auto& renderer = page().renderer) renderer->draw(sandbox());
  });
}

CAROM_KEEP bool key(const char* name, bool with_shift, bool is_held) {
  return press_key(sandbox(), name, with_shift, is_held ? Press::repeated : Press::first);
}
CAROM_KEEP void click(unsigned button) { buttons()[button].click(sandbox()); }
CAROM_KEEP void slide(unsigned slider, float value) {
  sliders()[slider].set(sandbox().simulation, value);
}
CAROM_KEEP void press(int id, Pointer pointer, float x, float y) {
  sandbox().press(id, pointer, {x, y});
}
CAROM_KEEP void move(int id, float x, float y) {
  sandbox().gestures.move(id, {x, y}, sandbox().camera);
}
CAROM_KEEP void release(int id) { sandbox().gestures.release(id); }
CAROM_KEEP void cancel() { sandbox().gestures.cancel(); }
CAROM_KEEP void zoom(float x, float y, float factor) { sandbox().camera.zoom({x, y}, factor); }

/// All that the panel shows. Each line starts with its kind.
CAROM_KEEP const char* describe() {
  Lines lines;
  lines.add("text", "description", sandbox().simulation.description());
  lines.add("text", "count", sandbox().count());
  lines.add("text", "speed", sandbox().speed());
  lines.add("text", "message", sandbox().message());
  describe_controls(lines);
  describe_legend(lines);
  for (const Chart& chart : sandbox().plots().charts()) {
    const auto& [first, second] = chart.series;
    lines.add("chart", chart.has_bars ? "bars" : "", points_of(first), points_of(second),
              chart.title, first.label, second.label, chart.top, chart.bottom, chart.left,
              chart.right);
  }
  for (const auto& [label, value] : sandbox().readouts()) lines.add("readout", label, value);
  return answer(std::move(lines.text));
}

}  // extern "C"
