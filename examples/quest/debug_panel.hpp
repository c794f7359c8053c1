#pragma once

#include <calque/gui.hpp>

#include "view.hpp"

#ifdef CALQUE_WITH_IMGUI
#include <imgui.h>

#include <calque/imgui.hpp>

namespace quest {

/// F1 shows it.
class DebugPanel {
 public:
  void update(calque::Gui& gui, const calque::Tick& tick, Game& game, View& view) {
    if (gui.keyboard().pressed(calque::Key::f1)) open_ = !open_;
    imgui_.update(gui, tick, [&] {
      if (!open_) return;
      ImGui::Begin("Debug", &open_, ImGuiWindowFlags_AlwaysAutoResize);
      ImGui::SliderFloat("dusk", &view.dusk, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
      ImGui::SliderFloat("flames", &view.flame_size, 0, 8, "%.1f", ImGuiSliderFlags_AlwaysClamp);
      if (ImGui::Button("Sting the hero")) game.hurt = 1;
      const calque::Lighting::Stats stats = view.lighting().stats();
      ImGui::Text("%d lights, %d traced", stats.lights, stats.traced);
      ImGui::End();
    });
  }

  void draw(calque::Gui& gui) const { imgui_.draw(gui); }

 private:
  calque::DearImGui imgui_;
  bool open_ = false;
};

}  // namespace quest
#else
namespace quest {

/// A build without Dear ImGui has no panel.
struct DebugPanel {
  void update(calque::Gui& /*gui*/, const calque::Tick& /*tick*/, Game& /*game*/, View& /*view*/) {}
  void draw(calque::Gui& /*gui*/) const {}
};

}  // namespace quest
#endif
