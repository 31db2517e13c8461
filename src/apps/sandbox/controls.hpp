#pragma once

// The one list of keys, buttons and sliders. Both front ends build their panels from it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "apps/sandbox/sandbox.hpp"

namespace carom::sandbox {

/// The rows of buttons in a panel. The last three are folded away at first.
enum class Row : std::uint8_t { run, add, tool, colouring, overlays, solver, broadphase, grid };
inline constexpr std::array<std::string_view, 8> row_titles{
    "", "", "Dragging", "Colour by", "Show", "Solver", "Broad phase", "Show"};

/// A key, and the buttons that do the same.
struct Control {
  enum class Kind : std::uint8_t {
    /// One button, which does something.
    action,
    /// One button, whose option is 0 for off and 1 for on.
    toggle,
    /// A button for each option. The key goes on to the next.
    choice,
  };

  Kind kind;
  Row row;
  /// As it is shown: "P", "Shift+P" or "Space".
  std::string_view key;
  /// Of its buttons.
  std::array<std::string_view, 5> labels;
  void (*set)(Sandbox& sandbox, std::size_t option);
  /// Null for an action.
  std::size_t (*get)(const Sandbox& sandbox) = nullptr;
  /// Whether that button would do anything now. Null if it always does.
  bool (*acts)(const Sandbox& sandbox, std::size_t button) = nullptr;
  /// What a page's address calls it. Empty unless it changes only the view.
  std::string_view name = {};
  /// Whether a key that is held acts again.
  bool repeats = false;
};

[[nodiscard]] std::span<const Control> controls();

/// One that does nothing now is left out of the panel.
struct Button {
  const Control* control;
  std::size_t number;

  [[nodiscard]] std::string_view label() const { return control->labels[number]; }
  [[nodiscard]] bool is_shown(const Sandbox& sandbox) const;
  [[nodiscard]] bool is_on(const Sandbox& sandbox) const;
  void click(Sandbox& sandbox) const;
};

[[nodiscard]] const std::vector<Button>& buttons();

enum class Press : std::uint8_t {
  first,
  /// The key is held.
  repeated,
  /// From a command line, which cannot be asked to confirm.
  scripted,
};

/// Returns whether the key has a control. Shift counts only where it has a meaning.
bool press_key(Sandbox& sandbox, std::string_view key, bool with_shift, Press press = Press::first);

struct Slider {
  std::string_view label;
  Edit::Kind edit;
  /// Its range starts at 0.
  float (*most)(const Simulation& simulation);
  float (*get)(const WorldOptions& options);

  void set(Simulation& simulation, float value) const { simulation.edit({edit, {value}}); }
};

[[nodiscard]] std::span<const Slider> sliders();

}  // namespace carom::sandbox
