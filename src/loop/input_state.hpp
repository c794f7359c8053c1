#pragma once

#include <array>
#include <calque/input.hpp>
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

  std::optional<Slot> last_press() const { return last_press_; }
  int last_gamepad() const { return last_gamepad_; }

  Point position() const { return position_.value_or(Point{}); }
  Point exact_position() const { return exact_position_; }
  Point motion() const { return motion_; }
  Point wheel() const { return wheel_; }
  const std::string& text() const { return text_; }
  const TextComposed& composition() const { return composition_; }
  const std::vector<Input::Touch>& touches() const { return touches_; }
  const std::vector<std::string>& dropped_files() const { return dropped_files_; }
  bool focused() const { return focused_; }
  bool connected(int gamepad) const { return connected_[static_cast<std::size_t>(gamepad)]; }

 private:
  bool change(const ControlMoved& event);
  bool change(const MouseMoved& event);
  bool change(const MouseNudged& event);
  bool change(const TouchMoved& event);
  bool change(const WheelTurned& event);
  bool change(const TextTyped& event);
  bool change(const TextComposed& event);
  bool change(const FileDropped& event);
  bool change(const GamepadPlugged& event);
  bool change(const FocusLost& event);
  bool change(const FocusGained& event);
  void release(Slot first, Slot end);
  bool clicked() const;

  std::array<ButtonState, slot_count> buttons_;
  std::vector<Slot> presses_;
  std::optional<Slot> last_press_;
  int last_gamepad_ = 0;
  std::optional<Point> position_;
  Point exact_position_;
  Point motion_;
  Point wheel_;
  std::string text_;
  TextComposed composition_;
  std::vector<Input::Touch> touches_;
  std::vector<std::string> dropped_files_;
  bool focused_ = true;
  std::array<bool, max_gamepads> connected_{};
};

}  // namespace calque::detail
