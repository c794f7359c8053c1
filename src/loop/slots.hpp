#pragma once

#include <calque/control.hpp>
#include <optional>
#include <string>
#include <string_view>

// Every key and button has a slot in one table: the keys, the mouse, then each gamepad.
namespace calque::detail {

using Slot = unsigned;

inline constexpr Slot first_mouse_slot = 256;
inline constexpr Slot first_gamepad_slot = first_mouse_slot + 8;
inline constexpr Slot slots_per_gamepad = 32;
inline constexpr Slot slot_count = first_gamepad_slot + max_gamepads * slots_per_gamepad;

/// The slots that a Control stands for: one, or the same button on every gamepad.
struct SlotRange {
  Slot first = 0;
  Slot count = 1;

  Slot operator[](Slot index) const { return first + index * slots_per_gamepad; }
  bool holds(Slot slot) const {
    return slot >= first && slot <= (*this)[count - 1] && (slot - first) % slots_per_gamepad == 0;
  }

  friend bool operator==(SlotRange, SlotRange) = default;
};

/// These throw for a button or a gamepad that cannot exist.
SlotRange slots_of(Control control);
Slot slot_of(Control control);
void require_gamepad(int index);
/// The reverse of `slot_of`. A gamepad's button has its gamepad's number.
Control control_at(Slot slot);

/// As recordings spell it: "key.space", "mouse.left", "pad0.south". Empty for an unnamed slot.
const std::string& slot_name(Slot slot);
std::optional<Slot> find_slot(std::string_view name);

}  // namespace calque::detail
