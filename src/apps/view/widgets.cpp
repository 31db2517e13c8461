#include "apps/view/widgets.hpp"

#include <array>
#include <string>

namespace carom::view {
namespace {

float width_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void draw_text(ImVec2 corner, std::string_view words, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddText(corner, colour, words.data(), words.data() + words.size());
}

void stay_on_line_if_room(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

ImU32 packed(sandbox::Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

/// Takes up the line's width, and returns its top left and bottom right.
std::array<ImVec2, 2> reserve(float height) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void show_ramp(const sandbox::Legend& legend) {
  const auto [low, high] = reserve(0.6F * ImGui::GetFontSize());
  const float pitch = (high.x - low.x) / static_cast<float>(legend.ramp.size() - 1);
  for (std::size_t at = 1; at < legend.ramp.size(); ++at) {
    const ImU32 from = packed(legend.ramp[at - 1]);
    const ImU32 to = packed(legend.ramp[at]);
    const float end = low.x + pitch * static_cast<float>(at);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({end - pitch, low.y}, {end, high.y}, from,
                                                        to, to, from);
  }
  text(legend.low, grey);
  draw_text({(low.x + high.x - width_of(legend.quantity)) / 2, ImGui::GetItemRectMin().y},
            legend.quantity, grey);
  text_at_right(legend.high, grey);
}

}  // namespace

void text(std::string_view words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void text_at_right(std::string_view words, ImU32 colour) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width_of(words));
  text(words, colour);
}

bool button(std::string_view label, std::string_view key, bool is_on, bool follows) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float width =
      2 * padding.x + width_of(label) + (key.empty() ? 0 : padding.x + width_of(key));
  if (follows) stay_on_line_if_room(width);
  ImGui::PushStyleColor(ImGuiCol_Button, is_on ? deep_blue : slate);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? deep_blue : lit_slate);
  const bool is_clicked = ImGui::Button(std::string(label).c_str(), {width, 0});
  ImGui::PopStyleColor(2);
  if (!key.empty()) {
    draw_text({ImGui::GetItemRectMax().x - padding.x - width_of(key),
               ImGui::GetItemRectMin().y + padding.y},
              key, is_on ? IM_COL32(191, 219, 254, 255) : blue);
  }
  return is_clicked;
}

void show_legend(const sandbox::Legend& legend) {
  if (!legend.ramp.empty()) show_ramp(legend);
  const float side = ImGui::GetFontSize();
  for (const sandbox::Swatch& swatch : legend.swatches) {
    const float width = 1.7F * side + width_of(swatch.meaning);
    if (&swatch != legend.swatches.data()) stay_on_line_if_room(width);
    ImGui::Dummy({width, side});
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 middle{corner.x + side / 2, corner.y + side / 2};
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, 0.45F * side, white);
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, 0.37F * side, packed(swatch.colour));
    draw_text({corner.x + 1.3F * side, corner.y}, swatch.meaning, grey);
  }
}

void show_chart(const sandbox::Chart& chart, float height) {
  const auto& [first, second] = chart.series;
  const float line = ImGui::GetFontSize();
  text(chart.title, white);
  ImGui::SameLine(6 * line);
  text(first.label, blue);
  text_at_right(second.label, orange);

  const std::array<ImVec2, 2> box = reserve(height);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box[0], box[1], slate, line / 4);
  const auto place = [&](float x, float y) {
    return ImVec2{box[0].x + x * (box[1].x - box[0].x), box[1].y - y * height};
  };
  const auto draw_line = [&](const sandbox::Chart::Series& series, ImU32 colour) {
    for (const auto [x, y] : series.points) list.PathLineTo(place(x, y));
    list.PathStroke(colour, 0, line / 8);
  };
  if (chart.has_bars) {
    const float half = 0.4F / static_cast<float>(first.points.size());
    for (const auto [x, y] : first.points)
      list.AddRectFilled(place(x - half, y), place(x + half, 0), blue);
  }
  draw_line(second, orange);
  if (!chart.has_bars) draw_line(first, blue);
  const float right = box[1].x - line / 3;
  draw_text({right - width_of(chart.top), box[0].y + line / 8}, chart.top, grey);
  if (!chart.bottom.empty())
    draw_text({right - width_of(chart.bottom), box[1].y - 1.1F * line}, chart.bottom, grey);
  text(chart.left, grey);
  text_at_right(chart.right, grey);
}

}  // namespace carom::view
