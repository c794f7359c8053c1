#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "loop/event.hpp"

namespace calque::detail {

struct ButtonState {
  double amount = 0;
  bool down = false;
  // Since the last update.
  bool pressed = false;
  bool released = false;
  bool repeated = false;

  bool held() const { return down || pressed; }
};

/// The devices as one update sees them.
class InputState {
 public:
  /// Forgets what only the last update was to see.
  void begin_update();
  /// False for an event that would hide an earlier one from this update, and so waits for the next.
  bool has_room_for(const Event& event) const;
  /// Returns whether the event changed anything.
  bool apply(const Event& event);

  const ButtonState& button(Slot slot) const { return buttons_[slot]; }
  /// From 0 to 1, with a stick's dead zone taken out.
  double value(Slot slot) const;
  /// `left` is the first of the stick's four directions.
  Point stick(Slot left) const;
  /// This update's presses, in their order.
  const std::vector<Slot>& presses() const { return presses_; }

  Point position() const { return position_.value_or(Point{}); }
  Point motion() const { return motion_; }
  Point wheel() const { return wheel_; }
  const std::string& text() const { return text_; }
  bool connected(int gamepad) const { return connected_[static_cast<std::size_t>(gamepad)]; }

 private:
  bool change(const ControlMoved& event);
  bool change(const MouseMoved& event);
  bool change(const WheelTurned& event);
  bool change(const TextTyped& event);
  bool change(const GamepadPlugged& event);
  bool change(const FocusLost& event);
  bool release(Slot first, Slot end);
  bool clicked() const;

  std::array<ButtonState, slot_count> buttons_;
  std::vector<Slot> presses_;
  std::optional<Point> position_;
  Point motion_;
  Point wheel_;
  std::string text_;
  std::array<bool, max_gamepads> connected_{};
};

}  // namespace calque::detail
