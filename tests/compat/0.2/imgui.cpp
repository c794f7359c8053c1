// Dear ImGui, with and without a Gui.
#include <imgui.h>

#include <calque/calque.hpp>
#include <calque/imgui.hpp>

#include "../0.1/check.hpp"

using namespace calque;

int main() {
  static_assert(CALQUE_WITH_IMGUI);
  Gui gui({.size = {32, 32}, .backend = Backend::cpu, .headless = true});
  DearImGui imgui;
  const Image red = Image::from_premultiplied({1, 1}, {0xFFFF0000});
  const auto widgets = [&] {
    ImGui::GetForegroundDrawList()->AddImage(imgui.texture(red), {0, 0}, {8, 8});
  };

  imgui.update(gui, Tick{}, widgets);
  check(!imgui.wants_mouse() && !imgui.wants_keyboard() && gui.begin_paint());
  imgui.draw(gui);
  gui.end_paint();
  check(gui.screenshot().pixel(4, 4) == Color{255, 0, 0});

  Frame frame({16, 16});
  imgui.update(gui.input(), frame.size(), Tick{}, widgets);
  imgui.draw(frame);
  check(CpuRenderer().render(frame).pixel(4, 4) == Color{255, 0, 0});
}
