#pragma once

// What the panel is made of, beyond Dear ImGui's own widgets.

#include <string_view>

#include <imgui.h>

#include "apps/sandbox/legend.hpp"
#include "apps/sandbox/plots.hpp"

namespace carom::view {

inline constexpr ImU32 blue = IM_COL32(96, 165, 250, 255);
inline constexpr ImU32 deep_blue = IM_COL32(37, 99, 235, 255);
inline constexpr ImU32 orange = IM_COL32(251, 146, 60, 255);
inline constexpr ImU32 grey = IM_COL32(148, 163, 184, 255);
inline constexpr ImU32 white = IM_COL32(241, 245, 249, 255);
inline constexpr ImU32 dark = IM_COL32(15, 23, 42, 255);
inline constexpr ImU32 slate = IM_COL32(30, 41, 59, 255);
inline constexpr ImU32 lit_slate = IM_COL32(51, 65, 85, 255);

void text(std::string_view words, ImU32 colour);
/// On the line of the last widget.
void text_at_right(std::string_view words, ImU32 colour);

/// On the line of the last widget if `follows` and it fits, and otherwise on a new one. Returns
/// whether it was clicked.
bool button(std::string_view label, std::string_view key, bool is_on, bool follows);

void show_legend(const sandbox::Legend& legend);
void show_chart(const sandbox::Chart& chart, float height);

}  // namespace carom::view
