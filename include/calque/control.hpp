#pragma once

#include <calque/key.hpp>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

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

/// A key, a mouse button or a gamepad's button: what an action is bound to.
///
///   input.bind("jump", {Key::space, GamepadButton::south});
///   if (input.last_control() == Key::space) show("Press " + Control(Key::space).name());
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

  /// Each is empty unless the control is of that kind.
  std::optional<Key> key() const;
  std::optional<MouseButton> mouse_button() const;
  std::optional<GamepadButton> gamepad_button() const;
  /// The gamepad's number, if the control is on one gamepad only.
  std::optional<int> gamepad() const;

  /// For players, in English, with a US keyboard and an Xbox pad: "Left Shift", "Pad A".
  /// `Gui::name_of` follows the player's keyboard layout.
  std::string name() const;
  /// For files: "key.left_shift", "mouse.left", "pad.south", or "pad1.south" on one gamepad.
  std::string to_text() const;
  /// Empty if the text names no control.
  static std::optional<Control> from_text(std::string_view text);

  // These are templates, so that a comparison which a game has written for itself is preferred.
  template <std::same_as<Control> Other = Control>
  constexpr bool operator==(const std::type_identity_t<Other>& other) const {
    return data_ == other.data_;
  }
  template <std::same_as<Control> Other = Control>
  constexpr std::strong_ordering operator<=>(const std::type_identity_t<Other>& other) const {
    return data_ <=> other.data_;
  }

 private:
  friend struct detail::Access;
  enum class Device { keyboard, mouse, any_gamepad, gamepad };
  struct Data {
    Device device;
    int code;
    int gamepad;

    friend constexpr auto operator<=>(const Data&, const Data&) = default;
  } data_;
};

}  // namespace calque
