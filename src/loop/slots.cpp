#include "loop/slots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "loop/words.hpp"

namespace calque::detail {

namespace {

using SlotNames = std::array<std::string, slot_count>;

/// Names the slots from `first` on, one for each word.
void add_names(SlotNames& names, std::string_view device, Slot first, const char* words) {
  for (Words rest(words); !rest.empty();) {
    names.at(first++) = fmt::format("{}.{}", device, rest.next(""));
  }
}

SlotNames make_slot_names() {
  SlotNames names;
  add_names(names, "key", slot_of(Key::a),
            "a b c d e f g h i j k l m n o p q r s t u v w x y z digit_1 digit_2 digit_3 digit_4 "
            "digit_5 digit_6 digit_7 digit_8 digit_9 digit_0 enter escape backspace tab space "
            "minus equals left_bracket right_bracket backslash");
  add_names(names, "key", slot_of(Key::semicolon),
            "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 "
            "f10 f11 f12 print_screen scroll_lock pause insert home page_up del end page_down "
            "right left down up num_lock keypad_divide keypad_multiply keypad_minus keypad_plus "
            "keypad_enter keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 "
            "keypad_9 keypad_0 keypad_period iso_backslash menu");
  add_names(names, "key", slot_of(Key::left_control),
            "left_control left_shift left_alt left_super right_control right_shift right_alt "
            "right_super");
  add_names(names, "mouse", first_mouse_slot, "left middle right back forward");
  for (int pad = 0; pad < max_gamepads; ++pad) {
    add_names(names, fmt::format("pad{}", pad), slot_of({GamepadButton::south, pad}),
              "south east west north back guide start left_stick right_stick left_shoulder "
              "right_shoulder dpad_up dpad_down dpad_left dpad_right left_trigger right_trigger "
              "left_stick_left left_stick_right left_stick_up left_stick_down right_stick_left "
              "right_stick_right right_stick_up right_stick_down");
  }
  return names;
}

const SlotNames& slot_names() {
  static const SlotNames names = make_slot_names();
  return names;
}

Slot button_slot(Slot first, int code, auto last_button) {
  if (code > static_cast<int>(last_button)) {
    fail(ErrorCode::out_of_range, "there is no button {}", code);
  }
  return first + static_cast<Slot>(code);
}

}  // namespace

SlotRange slots_of(Control control) {
  const auto& [device, code, gamepad] = Access::data(control);
  using Device = std::remove_const_t<decltype(device)>;
  if (device == Device::keyboard) return {static_cast<Slot>(code)};
  if (device == Device::mouse) return {button_slot(first_mouse_slot, code, MouseButton::forward)};
  require_gamepad(gamepad);
  const Slot first = first_gamepad_slot + static_cast<Slot>(gamepad) * slots_per_gamepad;
  return {button_slot(first, code, GamepadButton::right_stick_down),
          device == Device::any_gamepad ? Slot{max_gamepads} : 1};
}

Slot slot_of(Control control) { return slots_of(control).first; }

void require_gamepad(int index) {
  if (index < 0 || index >= max_gamepads) {
    fail(ErrorCode::out_of_range, "there is no gamepad {}: they count from 0 to {}", index,
         max_gamepads - 1);
  }
}

Control control_at(Slot slot) {
  if (slot < first_mouse_slot) return static_cast<Key>(slot);
  if (slot < first_gamepad_slot) return static_cast<MouseButton>(slot - first_mouse_slot);
  slot -= first_gamepad_slot;
  return {static_cast<GamepadButton>(slot % slots_per_gamepad),
          static_cast<int>(slot / slots_per_gamepad)};
}

const std::string& slot_name(Slot slot) { return slot_names()[slot]; }

std::optional<Slot> find_slot(std::string_view name) {
  const SlotNames& names = slot_names();
  const auto found = std::find(names.begin(), names.end(), name);
  if (name.empty() || found == names.end()) return std::nullopt;
  return static_cast<Slot>(found - names.begin());
}

}  // namespace calque::detail
