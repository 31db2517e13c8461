#pragma once

#include "apps/sandbox/sandbox.hpp"

namespace carom::view {

/// It lies along the left edge. This is before the desktop's scaling.
inline constexpr float panel_width = 360;

/// `scale` is the desktop's, in the units of the pointer's position.
void choose_style(float scale);

/// The description, buttons, sliders and plots, and any message over the picture.
void show_panel(sandbox::Sandbox& sandbox, float scale);

}  // namespace carom::view
