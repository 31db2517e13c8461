#include "apps/view/panel.hpp"

#include <algorithm>
#include <span>
#include <string>

#include <imgui.h>

#include "apps/sandbox/controls.hpp"

namespace carom::view {
namespace {

using sandbox::Sandbox;

constexpr ImU32 blue = IM_COL32(96, 165, 250, 255);
constexpr ImU32 orange = IM_COL32(251, 146, 60, 255);
constexpr ImU32 grey = IM_COL32(148, 163, 184, 255);
constexpr ImU32 white = IM_COL32(241, 245, 249, 255);
constexpr ImU32 dark = IM_COL32(15, 23, 42, 255);
constexpr ImU32 slate = IM_COL32(30, 41, 59, 255);
constexpr ImU32 lit_slate = IM_COL32(51, 65, 85, 255);

constexpr ImGuiWindowFlags fixed_in_place =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void text(std::string_view words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void text_at_right(std::string_view words, ImU32 colour) {
  ImGui::SameLine();
  const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
  text(words, colour);
}

/// Two to a line, and the last on a line of its own.
void show_readouts(const Sandbox& sandbox) {
  const std::vector<sandbox::Readout> all = sandbox.readouts();
  const auto show = [](const sandbox::Readout& readout) {
    text(readout.label, grey);
    text_at_right(readout.value, white);
  };
  if (ImGui::BeginTable("readouts", 2, ImGuiTableFlags_SizingStretchSame)) {
    for (const sandbox::Readout& readout : std::span(all).first(all.size() - 1)) {
      ImGui::TableNextColumn();
      show(readout);
    }
    ImGui::EndTable();
  }
  show(all.back());
}

void show_commands(Sandbox& sandbox) {
  if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingStretchSame)) return;
  for (const sandbox::Command& command : sandbox::commands()) {
    ImGui::TableNextColumn();
    std::string label(command.label);
    if (command.state != nullptr) label.append(": ").append(command.state(sandbox));
    // What follows ### names the button, whatever its text.
    if (ImGui::Button(label.append("###").append(command.key).c_str(), {-1e-6F, 0}))
      command.run(sandbox);
    const std::string key(command.key);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetItemRectMax().x - padding.x - ImGui::CalcTextSize(key.c_str()).x,
         ImGui::GetItemRectMin().y + padding.y},
        blue, key.c_str());
  }
  ImGui::EndTable();
  text("The wheel zooms, and the right button pans.", grey);
}

void show_sliders(sandbox::Simulation& simulation) {
  ImGui::PushItemWidth(-90);
  for (const sandbox::Slider& slider : sandbox::sliders()) {
    float value = slider.get(simulation.world().options());
    const float most = slider.most(simulation);
    if (ImGui::SliderFloat(std::string(slider.label).c_str(), &value, 0, most,
                           most < 100 ? "%.2f" : "%.0f")) {
      slider.set(simulation, value);
    }
  }
  const int chosen = simulation.world().options().threads;
  int threads = chosen > 0 ? chosen : default_threads();
  if (ImGui::SliderInt("threads", &threads, 1, default_threads())) {
    simulation.change([&](WorldOptions& options) { options.threads = threads; });
  }
  ImGui::PopItemWidth();
}

struct Series {
  std::string_view name;
  std::span<const float> values;
};

/// The first as bars or as a line, and the second as a line, over `places` values.
void show_plot(const std::string& title, Series first, Series second, std::size_t places,
               float plot_height, bool has_bars) {
  text(title, grey);
  ImGui::SameLine(160);
  text(first.name, blue);
  text_at_right(second.name, orange);

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, plot_height});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + width, corner.y + plot_height}, slate, 4);

  float low = 0;
  float high = 1e-30F;
  for (const Series& series : {first, second}) {
    for (const float value : series.values) {
      low = std::min(low, value);
      high = std::max(high, 1.1F * value);
    }
  }
  const auto point = [&](std::size_t at, float along, float value) {
    return ImVec2{corner.x + width * (static_cast<float>(at) + along) / static_cast<float>(places),
                  corner.y + plot_height * (high - value) / (high - low)};
  };
  const auto draw_line = [&](std::span<const float> values, ImU32 colour) {
    for (std::size_t at = 0; at < values.size(); ++at) list.PathLineTo(point(at, 0.5F, values[at]));
    list.PathStroke(colour, 0, 2.0F);
  };
  for (std::size_t at = 0; has_bars && at < first.values.size(); ++at) {
    list.AddRectFilled(point(at, 0.1F, first.values[at]), point(at, 0.9F, 0), blue);
  }
  draw_line(second.values, orange);
  if (!has_bars) draw_line(first.values, blue);
}

void show_notice(const std::string& notice) {
  if (notice.empty()) return;
  const float room = ImGui::GetIO().DisplaySize.x - panel_width;
  ImGui::SetNextWindowPos({panel_width + room / 2, 40}, ImGuiCond_Always, {0.5F, 0});
  ImGui::Begin("notice", nullptr,
               fixed_in_place | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(0.8F * room);
  text(notice, orange);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void choose_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 14};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.FramePadding = {7, 5};
  style.CellPadding = {5, 2};
  style.ItemSpacing = {8, 6};
  style.ButtonTextAlign = {0, 0.5F};
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(dark, {ImGuiCol_WindowBg});
  paint(white, {ImGuiCol_Text});
  paint(slate, {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator});
  paint(lit_slate, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  paint(IM_COL32(37, 99, 235, 255),
        {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

void show_panel(Sandbox& sandbox) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("carom", nullptr, fixed_in_place);
  show_readouts(sandbox);
  ImGui::Separator();
  show_commands(sandbox);
  ImGui::Separator();
  show_sliders(sandbox.simulation);
  ImGui::Separator();
  const sandbox::Plots& plots = sandbox.plots();
  const float height = std::clamp(ImGui::GetContentRegionAvail().y / 2 - 28, 60.0F, 160.0F);
  show_plot("energy", {"kinetic", plots.kinetic_energy}, {"total", plots.total_energy},
            sandbox::Plots::history, height, false);
  show_plot(plots.speed_title(), {"measured", plots.speeds}, {"Maxwell", plots.maxwell},
            sandbox::Plots::bins, height, true);
  ImGui::End();
  show_notice(sandbox.simulation.notice());
}

}  // namespace carom::view
