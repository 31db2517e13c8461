#include "apps/sandbox/controls.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>

namespace carom::sandbox {
namespace {

using enum Control::Kind;
using Labels = decltype(Control::labels);
using Acts = decltype(Control::acts);

template <auto member>
constexpr Control choose(Row row, std::string_view key, std::string_view name, Labels labels,
                         Acts acts) {
  return {choice,
          row,
          key,
          labels,
          [](Sandbox& one, std::size_t option) {
            one.*member = static_cast<std::remove_reference_t<decltype(one.*member)>>(option);
          },
          [](const Sandbox& one) { return static_cast<std::size_t>(one.*member); },
          acts,
          name};
}

/// Of an option of the world.
template <auto member, Edit::Kind kind>
constexpr Control choose_option(Row row, std::string_view key, Labels labels, Acts acts = nullptr) {
  return {choice,
          row,
          key,
          labels,
          [](Sandbox& one, std::size_t option) {
            one.simulation.edit({kind, {static_cast<float>(option)}});
          },
          [](const Sandbox& one) {
            return static_cast<std::size_t>(one.simulation.world().options().*member);
          },
          acts};
}

template <bool Overlays::* overlay>
constexpr Control show(Row row, std::string_view key, std::string_view name, std::string_view label,
                       Acts acts = nullptr) {
  return {toggle,
          row,
          key,
          {label},
          [](Sandbox& one, std::size_t option) { one.overlays.*overlay = option == 1; },
          [](const Sandbox& one) -> std::size_t { return one.overlays.*overlay ? 1 : 0; },
          acts,
          name};
}

template <int count>
void add_disks(Sandbox& sandbox, std::size_t /*option*/) {
  static_assert(count <= most_added_at_once);
  sandbox.simulation.edit({Edit::Kind::add, {count}});
}

void step_once(Sandbox& sandbox, std::size_t /*option*/) {
  sandbox.simulation.set_paused(true);
  sandbox.simulation.step();
}

constexpr std::array all_controls{
    Control{toggle,
            Row::run,
            "Space",
            {"Pause"},
            [](Sandbox& one, std::size_t option) { one.simulation.set_paused(option == 1); },
            [](const Sandbox& one) -> std::size_t { return one.simulation.is_paused() ? 1 : 0; }},
    Control{.kind = action,
            .row = Row::run,
            .key = "N",
            .labels = {"Step"},
            .set = step_once,
            .repeats = true},
    Control{action, Row::run, "R", {"Reset"}, [](Sandbox& one, std::size_t) { one.reset(); }},
    Control{action,
            Row::run,
            "F",
            {"Fit"},
            [](Sandbox& one, std::size_t) { one.camera.show_all(); },
            nullptr,
            [](const Sandbox& one, std::size_t) { return !one.camera.shows_all(); }},
    Control{.kind = action,
            .row = Row::add,
            .key = "P",
            .labels = {"Add 100"},
            .set = add_disks<100>,
            .repeats = true},
    Control{action, Row::add, "Shift+P", {"Add 10,000"}, add_disks<10'000>},
    choose<&Sandbox::tool>(Row::tool, "T", "dragging", {"pushes", "adds", "pans", "digs"},
                           [](const Sandbox& one, std::size_t tool) {
                             return static_cast<Tool>(tool) != Tool::dig || one.has_masks();
                           }),
    choose<&Sandbox::colouring>(Row::colouring, "C", "colour",
                                {"density", "speed", "strip", "force", "sleep"},
                                [](const Sandbox& one, std::size_t colouring) {
                                  return one.offers(static_cast<Colouring>(colouring));
                                }),
    show<&Overlays::contacts>(Row::overlays, "2", "contacts", "contacts"),
    show<&Overlays::shapes>(Row::overlays, "3", "obstacles", "obstacles",
                            [](const Sandbox& one, std::size_t) { return one.has_shapes(); }),
    show<&Overlays::outlines>(Row::overlays, "4", "outlines", "ground's outline",
                              [](const Sandbox& one, std::size_t) { return one.has_masks(); }),
    show<&Overlays::links>(Row::overlays, "5", "links", "links",
                           [](const Sandbox& one, std::size_t) { return one.has_links(); }),
    show<&Overlays::spin>(Row::overlays, "6", "spin", "spin",
                          [](const Sandbox& one, std::size_t) {
                            return !one.simulation.world().particles().spin.empty();
                          }),
    // The discrete solver refuses links.
    choose_option<&WorldOptions::solver, Edit::Kind::solver>(
        Row::solver, "S", {"discrete", "continuous"},
        [](const Sandbox& one, std::size_t) { return !one.has_links(); }),
    choose_option<&WorldOptions::broadphase, Edit::Kind::broadphase>(Row::broadphase, "G",
                                                                     {"grid", "all pairs"}),
    show<&Overlays::cells>(Row::grid, "1", "cells", "the grid's cells")};

bool would_act(const Control& control, const Sandbox& sandbox, std::size_t button) {
  return !control.labels[button].empty() &&
         (control.acts == nullptr || control.acts(sandbox, button));
}

/// A change that would ruin the scene is only warned of, unless that warning is still up.
void set_if_confirmed(Sandbox& sandbox, const Control& control, std::size_t option) {
  constexpr std::string_view warning =
      "The discrete solver cannot hold up a pile, and would crush this one. Choose it again to "
      "see that.";
  Simulation& simulation = sandbox.simulation;
  if (control.row == Row::solver && static_cast<Solver>(option) == Solver::discrete &&
      simulation.world().options().gravity != Vec2{}) {
    const bool is_confirmed = simulation.notice() == warning;
    simulation.say(std::string(is_confirmed ? "" : warning));
    if (!is_confirmed) return;
  }
  control.set(sandbox, option);
}

/// What its key would set. There is none if that would do nothing.
std::optional<std::size_t> next_option(const Control& control, const Sandbox& sandbox) {
  const std::size_t now = control.get == nullptr ? 0 : control.get(sandbox);
  if (control.kind != choice)
    return would_act(control, sandbox, 0) ? std::optional(1 - now) : std::nullopt;
  for (std::size_t ahead = 1; ahead < control.labels.size(); ++ahead) {
    const std::size_t option = (now + ahead) % control.labels.size();
    if (would_act(control, sandbox, option)) return option;
  }
  return std::nullopt;
}

float most_gravity(const Simulation& simulation) { return simulation.most_gravity(); }

float unity(const Simulation& /*simulation*/) { return 1; }

constexpr std::array all_sliders{
    Slider{"Gravity", Edit::Kind::gravity, most_gravity,
           [](const WorldOptions& options) { return 0 - options.gravity.y; }},
    Slider{"Restitution", Edit::Kind::restitution, unity,
           [](const WorldOptions& options) { return options.restitution; }},
    Slider{"Friction", Edit::Kind::friction, unity,
           [](const WorldOptions& options) { return options.friction; }}};

}  // namespace

std::span<const Control> controls() { return all_controls; }
std::span<const Slider> sliders() { return all_sliders; }

const std::vector<Button>& buttons() {
  static const std::vector<Button> all = [] {
    std::vector<Button> listed;
    for (const Control& control : controls()) {
      for (std::size_t number = 0; number < control.labels.size(); ++number) {
        if (!control.labels[number].empty()) listed.push_back({&control, number});
      }
    }
    return listed;
  }();
  return all;
}

bool Button::is_on(const Sandbox& sandbox) const {
  return control->kind != action && control->get(sandbox) == (control->kind == toggle ? 1 : number);
}

bool Button::is_shown(const Sandbox& sandbox) const {
  if (control->kind != choice || !is_on(sandbox)) return would_act(*control, sandbox, number);
  return next_option(*control, sandbox).has_value();
}

void Button::click(Sandbox& sandbox) const {
  if (control->kind != choice) {
    press_key(sandbox, control->key, false);
  } else if (!is_on(sandbox)) {
    set_if_confirmed(sandbox, *control, number);
  }
}

bool press_key(Sandbox& sandbox, std::string_view key, bool with_shift, Press press) {
  const auto find = [](std::string_view wanted) {
    return std::ranges::find(controls(), wanted, &Control::key);
  };
  auto found = with_shift ? find(std::string("Shift+").append(key)) : controls().end();
  if (found == controls().end()) found = find(key);
  if (found == controls().end()) return false;

  const std::optional<std::size_t> option = next_option(*found, sandbox);
  if (!option || (press == Press::repeated && !found->repeats)) return true;
  if (press == Press::scripted) {
    found->set(sandbox, *option);
  } else {
    set_if_confirmed(sandbox, *found, *option);
  }
  return true;
}

}  // namespace carom::sandbox
