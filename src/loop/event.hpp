#pragma once

#include <calque/geometry.hpp>
#include <string>
#include <variant>

#include "loop/slots.hpp"

namespace calque::detail {

struct ControlMoved {
  Slot slot = 0;
  double amount = 0;  ///< From 0 to 1.
};
struct MouseMoved {
  Point position;
};
struct WheelTurned {
  Point notches;
};
struct TextTyped {
  std::string text;
};
struct GamepadPlugged {
  int index = 0;
  bool connected = false;
};
struct FocusLost {};

using Event =
    std::variant<ControlMoved, MouseMoved, WheelTurned, TextTyped, GamepadPlugged, FocusLost>;

}  // namespace calque::detail
