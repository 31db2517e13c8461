#pragma once

// The one list of keys and sliders. Both front ends build their controls from it.

#include <span>
#include <string_view>

#include "apps/sandbox/sandbox.hpp"

namespace carom::sandbox {

struct Command {
  /// As it is shown: "P", "Shift+P" or "Space".
  std::string_view key;
  std::string_view label;
  void (*run)(Sandbox& sandbox);
  /// Of what it switches. Null if it switches nothing.
  std::string_view (*state)(const Sandbox& sandbox) = nullptr;
};

[[nodiscard]] std::span<const Command> commands();

/// Runs the command of a key, if there is one. Shift counts only where it has a meaning.
bool press_key(Sandbox& sandbox, std::string_view key, bool with_shift);

struct Slider {
  std::string_view label;
  /// Its range starts at 0.
  float (*most)(const Simulation& simulation);
  float (*get)(const WorldOptions& options);
  void (*put)(WorldOptions& options, float value);

  void set(Simulation& simulation, float value) const {
    simulation.change([&](WorldOptions& options) { put(options, value); });
  }
};

[[nodiscard]] std::span<const Slider> sliders();

}  // namespace carom::sandbox
