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

/// Steps of 1/256 hide a stick's noise, and are short in a recording.
inline ControlMoved control_moved(Slot slot, double amount) {
  return {slot, Coord(amount).pixels()};
}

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
