#pragma once

#include <array>
#include <calque/input.hpp>

struct ImGuiIO;

namespace calque::detail::imgui {

/// Tells ImGui what one update's Input holds.
class InputFeed {
 public:
  static void map_keys(ImGuiIO& io);
  void feed(const Input& input, Point mouse, ImGuiIO& io);

 private:
  /// ImGui sees only whether a key is down. Between taps in consecutive updates, this shows it up
  /// for one, so that they do not look like a single press.
  struct Button {
    bool down = false;
    bool owes_a_press = false;

    bool step(bool held, bool pressed);
  };

  std::array<Button, 256> keys_{};
  std::array<Button, 3> mouse_buttons_{};
};

}  // namespace calque::detail::imgui
