#pragma once

#include <calque/frame.hpp>
#include <calque/gui.hpp>
#include <calque/image.hpp>
#include <calque/input.hpp>
#include <calque/loop.hpp>
#include <functional>
#include <memory>

namespace calque {

/// Dear ImGui, for debug panels and editors. It reads Calque's input and draws Calque's triangles,
/// so it works on both back ends, headless and in a replay. Include <imgui.h> for the widgets.
///
///     DearImGui imgui;
///     imgui.update(gui, tick, [&] { ImGui::SliderFloat("speed", &speed, 0, 9); });  // each update
///     imgui.draw(gui);                                                              // each render
///
/// It owns an ImGui context, which its constructor and `update` make the current one. Use all of
/// them on one thread. It writes no imgui.ini.
class DearImGui {
 public:
  DearImGui();
  DearImGui(const DearImGui&) = delete;
  DearImGui& operator=(const DearImGui&) = delete;
  ~DearImGui();

  /// One frame of ImGui, in which `widgets` makes its calls. ImGui counts in the window's pixels,
  /// even over a canvas. It has the clipboard, and turns text input on while a field needs it.
  /// Throws `wrong_state` if `widgets` leaves a Begin without its End.
  void update(Gui& gui, const Tick& tick, const std::function<void()>& widgets);
  /// Shows what the last update built, over everything else. Call it during a paint.
  void draw(Gui& gui) const;

  /// The same with no Gui, or to stay in a canvas's pixels. `size` is that of the Frames.
  void update(const Input& input, Size size, const Tick& tick,
              const std::function<void()>& widgets);
  /// In the Frame's pixels whatever its camera, and within its clip.
  void draw(Frame& frame) const;

  /// Whether the mouse or the keys are ImGui's in this update, so that the game should ignore them.
  bool wants_mouse() const;
  bool wants_keyboard() const;

  /// An ImTextureID for `ImGui::Image`. Call it inside `widgets`: it lasts for that update.
  void* texture(const Image& image);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace calque
