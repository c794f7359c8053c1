#pragma once

#include <calque/key.hpp>
#include <cstdint>

namespace calque {

namespace detail {
struct Access;
}

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

/// By place: `south` is A on an Xbox pad and the cross on a PlayStation one. A trigger, and each
/// direction of a stick, is a button that can be pushed part of the way.
enum class GamepadButton : std::uint8_t {
  south,
  east,
  west,
  north,
  back,
  guide,
  start,
  left_stick,  ///< Pushed in.
  right_stick,
  left_shoulder,
  right_shoulder,
  dpad_up,
  dpad_down,
  dpad_left,
  dpad_right,
  left_trigger,
  right_trigger,
  left_stick_left,
  left_stick_right,
  left_stick_up,
  left_stick_down,
  right_stick_left,
  right_stick_right,
  right_stick_up,
  right_stick_down,
};

/// Gamepads are numbered from 0 to one less than this.
inline constexpr int max_gamepads = 8;

/// A key, a mouse button or a gamepad's button.
class Control {
 public:
  constexpr Control(Key key) : data_{Device::keyboard, static_cast<int>(key), {}} {}
  constexpr Control(MouseButton button) : data_{Device::mouse, static_cast<int>(button), {}} {}
  /// On whichever gamepad.
  constexpr Control(GamepadButton button)
      : data_{Device::any_gamepad, static_cast<int>(button), {}} {}
  /// On one gamepad.
  constexpr Control(GamepadButton button, int gamepad)
      : data_{Device::gamepad, static_cast<int>(button), gamepad} {}

 private:
  friend struct detail::Access;
  enum class Device { keyboard, mouse, any_gamepad, gamepad };
  struct {
    Device device;
    int code;
    int gamepad;
  } data_;
};

}  // namespace calque
