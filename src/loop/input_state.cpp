#include "loop/input_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace calque::detail {

namespace {

constexpr double dead_zone = 0.2;
constexpr Slot directions_per_stick = 4;
constexpr std::size_t max_touches = 32;

/// A trigger that trembles at the half-way mark is pressed only once.
bool is_down(double amount, bool was_down) { return amount >= (was_down ? 0.4 : 0.5); }

/// Which of left, right, up and down a slot is, if it belongs to a stick.
std::optional<Slot> stick_direction(Slot slot) {
  constexpr auto first = static_cast<Slot>(GamepadButton::left_stick_left);
  if (slot < first_gamepad_slot) return std::nullopt;
  const Slot button = (slot - first_gamepad_slot) % slots_per_gamepad;
  if (button < first) return std::nullopt;
  return (button - first) % directions_per_stick;
}

}  // namespace

void InputState::begin_update() {
  for (ButtonState& button : buttons_) button.pressed = button.released = button.repeated = false;
  presses_.clear();
  motion_ = wheel_ = {};
  text_.clear();
  dropped_files_.clear();
  std::erase_if(touches_, [](const Input::Touch& touch) { return touch.released; });
  for (Input::Touch& touch : touches_) {
    touch.pressed = false;
    touch.motion = {};
  }
}

bool InputState::has_room_for(const Event& event) const {
  if (const auto* control = std::get_if<ControlMoved>(&event)) {
    const ButtonState& state = button(control->slot);
    // So an update that sees both a press and a release knows that they came in that order.
    return !state.released || !is_down(control->amount, state.down);
  }
  if (const auto* mouse = std::get_if<MouseMoved>(&event)) {
    return mouse->exact == exact_position_ || !clicked();
  }
  if (const auto* finger = std::get_if<TouchMoved>(&event)) {
    const auto touch = std::ranges::find(touches_, finger->id, &Input::Touch::id);
    return touch == touches_.end() || !touch->released;
  }
  if (std::holds_alternative<TextTyped>(event)) {
    // A text field takes an update's text first, and then the keys that edit it.
    const auto edits = [this](Key key) { return button(slot_of(key)).repeated; };
    return std::ranges::none_of(std::array{Key::backspace, Key::del, Key::enter, Key::tab}, edits);
  }
  return true;
}

bool InputState::apply(const Event& event) {
  return std::visit([this](const auto& kind) { return this->change(kind); }, event);
}

double InputState::value(Slot slot) const {
  if (const auto direction = stick_direction(slot)) {
    const Point push = stick(slot - *direction);
    const std::array along{-push.x, push.x, -push.y, push.y};
    return std::max(0.0, along[*direction].pixels());
  }
  const ButtonState& state = button(slot);
  return state.pressed && !state.down ? 1 : state.amount;
}

Point InputState::stick(Slot left) const {
  const double x = button(left + 1).amount - button(left).amount;
  const double y = button(left + 3).amount - button(left + 2).amount;
  const double length = std::sqrt(x * x + y * y);
  if (length <= dead_zone) return {};
  const double scale = (std::min(length, 1.0) - dead_zone) / (1 - dead_zone) / length;
  return {x * scale, y * scale};
}

bool InputState::change(const ControlMoved& event) {
  ButtonState& state = buttons_[event.slot];
  const bool down = is_down(event.amount, state.down);
  const bool repeats = down && event.slot < first_mouse_slot;
  const bool changes = repeats || event.amount != state.amount;
  if (down && !state.down) {
    presses_.push_back(event.slot);
    last_press_ = event.slot;
    last_gamepad_ = control_at(event.slot).gamepad().value_or(last_gamepad_);
  }
  state.pressed |= down && !state.down;
  state.released |= state.down && !down;
  state.repeated |= repeats;
  state.down = down;
  state.amount = event.amount;
  return changes;
}

bool InputState::change(const MouseMoved& event) {
  if (position_ == event.position && exact_position_ == event.exact) return false;
  motion_ += event.position - position_.value_or(event.position);
  position_ = event.position;
  exact_position_ = event.exact;
  return true;
}

bool InputState::change(const MouseNudged& event) {
  motion_ += event.motion;
  return event.motion != Point{};
}

bool InputState::change(const TouchMoved& event) {
  const auto touch = std::ranges::find(touches_, event.id, &Input::Touch::id);
  if (touch == touches_.end()) {
    if (!event.down || touches_.size() == max_touches) return false;
    touches_.push_back(
        {.id = event.id, .position = event.position, .start = event.position, .pressed = true});
    return true;
  }
  const Point motion = event.position - std::exchange(touch->position, event.position);
  touch->motion += motion;
  touch->released = !event.down;
  return motion != Point{} || !event.down;
}

bool InputState::change(const WheelTurned& event) {
  wheel_ += event.notches;
  return event.notches != Point{};
}

bool InputState::change(const TextTyped& event) {
  text_ += event.text;
  return !event.text.empty();
}

bool InputState::change(const TextComposed& event) {
  return std::exchange(composition_, event) != event;
}

bool InputState::change(const FileDropped& event) {
  dropped_files_.push_back(event.path);
  return true;
}

bool InputState::change(const GamepadPlugged& event) {
  connected_[static_cast<std::size_t>(event.index)] = event.connected;
  const Slot first = slot_of({GamepadButton::south, event.index});
  if (!event.connected) release(first, first + slots_per_gamepad);
  return true;
}

bool InputState::change(const FocusLost& /*event*/) {
  release(0, slot_count);
  for (Input::Touch& touch : touches_) touch.released = true;
  composition_ = {};
  focused_ = false;
  return true;
}

bool InputState::change(const FocusGained& /*event*/) { return !std::exchange(focused_, true); }

void InputState::release(Slot first, Slot end) {
  for (Slot slot = first; slot < end; ++slot) change(ControlMoved{slot, 0});
}

bool InputState::clicked() const {
  return std::any_of(&buttons_[first_mouse_slot], &buttons_[first_gamepad_slot],
                     [](const ButtonState& state) { return state.pressed || state.released; });
}

}  // namespace calque::detail
