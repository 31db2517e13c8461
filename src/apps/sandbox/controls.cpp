#include "apps/sandbox/controls.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace carom::sandbox {
namespace {

constexpr std::array<std::string_view, 3> colourings{"density", "speed", "strip"};
constexpr std::array<std::string_view, 3> tools{"pushes", "adds", "pans"};

std::string_view on_or_off(bool is_on) { return is_on ? "on" : "off"; }

/// Steps through the values of an enum, which have those names.
template <auto member, const auto& names>
constexpr Command cycle(std::string_view key, std::string_view label) {
  return {key, label,
          [](Sandbox& one) {
            using Enum = std::remove_reference_t<decltype(one.*member)>;
            one.*member =
                static_cast<Enum>((static_cast<std::size_t>(one.*member) + 1) % names.size());
          },
          [](const Sandbox& one) { return names[static_cast<std::size_t>(one.*member)]; }};
}

template <bool Overlays::* overlay>
constexpr Command toggle(std::string_view key, std::string_view label) {
  return {key, label, [](Sandbox& one) { one.overlays.*overlay = !(one.overlays.*overlay); },
          [](const Sandbox& one) { return on_or_off(one.overlays.*overlay); }};
}

void switch_solver(Sandbox& sandbox) {
  sandbox.simulation.change([](WorldOptions& options) {
    options.solver = options.solver == Solver::discrete ? Solver::continuous : Solver::discrete;
  });
}

constexpr std::array all_commands{
    Command{"P", "Add 100", [](Sandbox& one) { one.simulation.add_disks(100); }},
    Command{"Shift+P", "Add 10,000", [](Sandbox& one) { one.simulation.add_disks(10'000); }},
    Command{"G", "Search", [](Sandbox& one) { one.simulation.switch_broadphase(); },
            [](const Sandbox& one) { return one.simulation.broadphase_name(); }},
    Command{"S", "Solver", switch_solver,
            [](const Sandbox& one) { return name(one.simulation.world().options().solver); }},
    Command{"Space", "Pause",
            [](Sandbox& one) { one.simulation.is_paused = !one.simulation.is_paused; },
            [](const Sandbox& one) { return on_or_off(one.simulation.is_paused); }},
    Command{"N", "One step", [](Sandbox& one) { one.step_once(); }},
    Command{"R", "Reset", [](Sandbox& one) { one.reset(); }},
    Command{"F", "Fit the view", [](Sandbox& one) { one.fit(); }},
    cycle<&Sandbox::tool, tools>("T", "A drag"),
    cycle<&Sandbox::colouring, colourings>("C", "Colour"),
    toggle<&Overlays::cells>("1", "Cells"),
    toggle<&Overlays::contacts>("2", "Contacts"),
    toggle<&Overlays::shapes>("3", "Shapes"),
    toggle<&Overlays::masks>("4", "Masks")};

/// A fall through the whole box then takes a second of real time.
float most_gravity(const Simulation& simulation) {
  const auto second = static_cast<float>(simulation.steps_per_second()) * simulation.dt();
  return second > 0 ? 2 * simulation.bounds().height / (second * second) : 1;
}

float unity(const Simulation& /*simulation*/) { return 1; }

constexpr std::array all_sliders{
    Slider{"gravity", most_gravity,
           [](const WorldOptions& options) { return 0 - options.gravity.y; },
           [](WorldOptions& options, float value) { options.gravity.y = 0 - value; }},
    Slider{"restitution", unity, [](const WorldOptions& options) { return options.restitution; },
           [](WorldOptions& options, float value) { options.restitution = value; }},
    Slider{"friction", unity, [](const WorldOptions& options) { return options.friction; },
           [](WorldOptions& options, float value) { options.friction = value; }}};

}  // namespace

std::span<const Command> commands() { return all_commands; }
std::span<const Slider> sliders() { return all_sliders; }

bool press_key(Sandbox& sandbox, std::string_view key, bool with_shift) {
  const auto run = [&](std::string_view wanted) {
    const auto found = std::ranges::find(commands(), wanted, &Command::key);
    if (found == commands().end()) return false;
    found->run(sandbox);
    return true;
  };
  return (with_shift && run(std::string("Shift+").append(key))) || run(key);
}

}  // namespace carom::sandbox
