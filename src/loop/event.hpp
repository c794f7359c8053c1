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
  Point exact = position;  ///< With the fraction that an enlarged canvas gives it.
};
/// A captured mouse moved.
struct MouseNudged {
  Point motion;
};
struct TouchMoved {
  int id = 0;
  Point position;
  bool down = false;
};
struct WheelTurned {
  Point notches;
};
struct TextTyped {
  std::string text;
};
struct TextComposed {
  std::string text;
  std::size_t caret = 0;  ///< In bytes, and within the text.

  friend bool operator==(const TextComposed&, const TextComposed&) = default;
};
struct FileDropped {
  std::string path;
};
struct GamepadPlugged {
  int index = 0;
  bool connected = false;
};
struct FocusLost {};
struct FocusGained {};

using Event =
    std::variant<ControlMoved, MouseMoved, MouseNudged, TouchMoved, WheelTurned, TextTyped,
                 TextComposed, FileDropped, GamepadPlugged, FocusLost, FocusGained>;

}  // namespace calque::detail
