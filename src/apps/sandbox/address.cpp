#include "apps/sandbox/address.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "apps/common/count.hpp"
#include "apps/sandbox/controls.hpp"
#include "apps/sandbox/words.hpp"
#include "platform/fail.hpp"

namespace carom::sandbox {
namespace {

std::span<const std::string_view> options_of(const Control& control) {
  static constexpr std::array<std::string_view, 2> off_and_on{"off", "on"};
  if (control.kind == Control::Kind::toggle) return off_and_on;
  return {control.labels.begin(), std::ranges::find(control.labels, std::string_view())};
}

[[noreturn]] void refuse_value(std::string_view name, std::string_view value,
                               std::string_view wanted) {
  detail::fail("This link's ", name, " is \"", value, "\", but must be ", wanted, ".");
}

std::size_t option_in(const Control& control, std::string_view value) {
  const std::span<const std::string_view> options = options_of(control);
  const auto found = std::ranges::find(options, value);
  if (found != options.end()) return static_cast<std::size_t>(found - options.begin());
  std::string wanted = "one of:";
  for (const std::string_view option : options) wanted.append(" ").append(option);
  refuse_value(control.name, value, wanted);
}

Rect view_in(std::string_view value) {
  const auto numbers = numbers_in(value, 4);
  if (!numbers || std::min((*numbers)[2], (*numbers)[3]) <= 0)
    refuse_value("view", value, "x,y,width,height");
  return {(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
}

}  // namespace

std::string address_of(const Sandbox& sandbox) {
  std::string address = detail::join("steps=", sandbox.simulation.steps());
  for (const Control& control : controls()) {
    if (control.name.empty()) continue;
    if (control.kind == Control::Kind::choice ||
        (sandbox.overlays != Overlays{} && Button{&control, 0}.is_shown(sandbox)))
      address += detail::join("&", control.name, "=", options_of(control)[control.get(sandbox)]);
  }
  if (!sandbox.camera.shows_all()) {
    const auto [x, y, width, height] = sandbox.camera.visible();
    address += "&view=" + listed(std::array{x, y, width, height});
  }
  const std::span<const Edit> edits = sandbox.simulation.edits();
  return edits.empty() ? address : address + "#" + to_text(edits);
}

void go_to(Sandbox& sandbox, std::string_view address) {
  std::string_view query = take_until('#', address);
  std::optional<std::uint64_t> steps;
  std::optional<Rect> view;
  std::vector<std::pair<const Control*, std::size_t>> settings;
  while (!query.empty()) {
    std::string_view value = take_until('&', query);
    const std::string_view name = take_until('=', value);
    const auto control = std::ranges::find(controls(), name, &Control::name);
    if (name == "steps") {
      steps = common::count_in(value);
      if (!steps) refuse_value(name, value, "a whole number");
    } else if (name == "view") {
      view = view_in(value);
    } else if (!name.empty() && control != controls().end()) {
      settings.emplace_back(&*control, option_in(*control, value));
    }
  }
  // Without steps, the rest is some other program's.
  const std::vector<Edit> edits = steps ? edits_in(address) : std::vector<Edit>();

  for (const auto& [control, option] : settings) control->set(sandbox, option);
  if (view) sandbox.camera.show(*view);
  if (steps) sandbox.simulation.hurry_to(*steps, /*then_pauses=*/true, edits);
}

}  // namespace carom::sandbox
