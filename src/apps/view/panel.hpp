#pragma once

#include "apps/sandbox/sandbox.hpp"

namespace carom::view {

/// It lies along the left edge.
inline constexpr float panel_width = 340;

void choose_style();

/// The read-outs, keys, sliders and plots, and any notice over the picture.
void show_panel(sandbox::Sandbox& sandbox);

}  // namespace carom::view
