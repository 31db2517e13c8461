#include "apps/view/panel.hpp"

#include <span>
#include <string>

#include "apps/sandbox/controls.hpp"
#include "apps/view/widgets.hpp"

namespace carom::view {
namespace {

using sandbox::Control;
using sandbox::Row;
using sandbox::Sandbox;

constexpr ImGuiWindowFlags fixed_in_place =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void show_introduction(const Sandbox& sandbox) {
  ImGui::PushTextWrapPos();
  text("carom is a physics engine that collides very many disks. This is it, running live.", grey);
  if (const std::string& description = sandbox.simulation.description(); !description.empty())
    text(description, white);
  ImGui::PopTextWrapPos();
  text(sandbox.count(), blue);
  text_at_right(sandbox.speed(), grey);
}

void show_row(Sandbox& sandbox, Row row) {
  const std::string_view title = sandbox::row_titles[static_cast<std::size_t>(row)];
  bool follows = false;
  for (const sandbox::Button& one : sandbox::buttons()) {
    const Control& control = *one.control;
    if (control.row != row || !one.is_shown(sandbox)) continue;
    const bool is_choice = control.kind == Control::Kind::choice;
    if (!follows && !title.empty()) {
      text(title, grey);
      if (is_choice) {
        ImGui::SameLine();
        text(control.key, blue);
      }
    }
    if (button(one.label(), is_choice ? "" : control.key, one.is_on(sandbox), follows))
      one.click(sandbox);
    follows = true;
  }
}

void show_sliders(sandbox::Simulation& simulation) {
  for (const sandbox::Slider& slider : sandbox::sliders()) {
    float value = slider.get(simulation.world().options());
    const float most = slider.most(simulation);
    if (ImGui::SliderFloat(std::string(slider.label).c_str(), &value, 0, most,
                           most < 100 ? "%.2f" : "%.0f")) {
      slider.set(simulation, value);
    }
  }
}

void show_threads(sandbox::Simulation& simulation) {
  const int chosen = simulation.world().options().threads;
  int threads = chosen > 0 ? chosen : default_threads();
  if (default_threads() > 1 && ImGui::SliderInt("Threads", &threads, 1, default_threads(), "%d",
                                                ImGuiSliderFlags_AlwaysClamp)) {
    simulation.change([&](WorldOptions& options) { options.threads = threads; });
  }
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

void show_message(const std::string& message, float left) {
  if (message.empty()) return;
  const float room = ImGui::GetIO().DisplaySize.x - left;
  ImGui::SetNextWindowPos({left + room / 2, 2.5F * ImGui::GetFontSize()}, ImGuiCond_Always,
                          {0.5F, 0});
  ImGui::Begin("message", nullptr,
               fixed_in_place | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(0.8F * room);
  text(message, orange);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void choose_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.WindowPadding = {14, 12};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.FramePadding = {7, 4};
  style.CellPadding = {5, 2};
  style.ItemSpacing = {5, 5};
  style.ButtonTextAlign = {0, 0.5F};
  style.ScaleAllSizes(scale);
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(dark, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
  paint(white, {ImGuiCol_Text});
  paint(slate, {ImGuiCol_FrameBg, ImGuiCol_Header});
  paint(lit_slate, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
                    ImGuiCol_HeaderActive, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  paint(deep_blue, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

void show_panel(Sandbox& sandbox, float scale) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width * scale, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("carom", nullptr, fixed_in_place);
  ImGui::PushItemWidth(-90 * scale);
  show_introduction(sandbox);
  ImGui::Separator();
  for (const Row row : {Row::run, Row::add, Row::tool, Row::overlays, Row::colouring})
    show_row(sandbox, row);
  show_legend(sandbox.sketch().legend);
  ImGui::Separator();
  show_sliders(sandbox.simulation);
  ImGui::Separator();
  for (const sandbox::Chart& chart : sandbox.plots().charts()) show_chart(chart, 72 * scale);
  if (ImGui::CollapsingHeader("Engine and timings")) {
    for (const Row row : {Row::solver, Row::broadphase, Row::grid}) show_row(sandbox, row);
    show_threads(sandbox.simulation);
    show_readouts(sandbox);
  }
  ImGui::PopItemWidth();
  ImGui::PushTextWrapPos();
  text("Scroll or pinch to zoom. The right button or two fingers pan.", grey);
  ImGui::PopTextWrapPos();
  ImGui::End();
  show_message(sandbox.message(), panel_width * scale);
}

}  // namespace carom::view
