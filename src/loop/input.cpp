#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "loop/input_data.hpp"

namespace calque {

using namespace detail;

namespace {

Control on_any_gamepad(Control control) {
  return control.gamepad_button() ? Control(*control.gamepad_button()) : control;
}

}  // namespace

InputData::InputData() {
  for (int index = 0; index < max_gamepads; ++index) gamepads.push_back({state, index});
  using enum GamepadButton;
  input.bind("left", {Key::left, Key::a, dpad_left, left_stick_left});
  input.bind("right", {Key::right, Key::d, dpad_right, left_stick_right});
  input.bind("up", {Key::up, Key::w, dpad_up, left_stick_up});
  input.bind("down", {Key::down, Key::s, dpad_down, left_stick_down});
}

const std::vector<Event>& InputData::update(double time) {
  state.begin_update();
  taken.clear();
  queue.take_while([this](const Event& event) {
    if (!state.has_room_for(event)) return false;
    if (state.apply(event)) taken.push_back(event);
    return true;
  });
  for (auto& [name, action] : actions) action.update(state, time);
  return taken;
}

const std::vector<Event>& InputData::update(double time, std::vector<Event> events) {
  state.begin_update();
  taken = std::move(events);
  queue.take_while([](const Event& /*event*/) { return true; });
  for (const Event& event : taken) state.apply(event);
  for (auto& [name, action] : actions) action.update(state, time);
  return taken;
}

const Action& InputData::action(std::string_view name) const {
  const auto found = actions.find(name);
  if (found == actions.end()) {
    fail(ErrorCode::invalid_argument, "the action \"{}\" was never bound", name);
  }
  return found->second;
}

bool Keyboard::held(Key key) const { return state_->button(slot_of(key)).held(); }
bool Keyboard::pressed(Key key) const { return state_->button(slot_of(key)).pressed; }
bool Keyboard::released(Key key) const { return state_->button(slot_of(key)).released; }
bool Keyboard::repeated(Key key) const { return state_->button(slot_of(key)).repeated; }
const std::string& Keyboard::text() const { return state_->text(); }
const std::string& Keyboard::composition() const { return state_->composition().text; }
std::size_t Keyboard::composition_caret() const { return state_->composition().caret; }

bool Mouse::held(MouseButton button) const { return state_->button(slot_of(button)).held(); }
bool Mouse::pressed(MouseButton button) const { return state_->button(slot_of(button)).pressed; }
bool Mouse::released(MouseButton button) const { return state_->button(slot_of(button)).released; }
Point Mouse::position() const { return state_->position(); }
Point Mouse::exact_position() const { return state_->exact_position(); }
Point Mouse::motion() const { return state_->motion(); }
Point Mouse::wheel() const { return state_->wheel(); }

bool Gamepad::connected() const { return state_->connected(index_); }

bool Gamepad::held(GamepadButton button) const {
  return state_->button(slot_of({button, index_})).held();
}

bool Gamepad::pressed(GamepadButton button) const {
  return state_->button(slot_of({button, index_})).pressed;
}

bool Gamepad::released(GamepadButton button) const {
  return state_->button(slot_of({button, index_})).released;
}

double Gamepad::value(GamepadButton button) const {
  return state_->value(slot_of({button, index_}));
}

Point Gamepad::left_stick() const {
  return state_->stick(slot_of({GamepadButton::left_stick_left, index_}));
}

Point Gamepad::right_stick() const {
  return state_->stick(slot_of({GamepadButton::right_stick_left, index_}));
}

const Keyboard& Input::keyboard() const { return data_->keyboard; }

const Mouse& Input::mouse() const { return data_->mouse; }

const Gamepad& Input::gamepad(int index) const {
  require_gamepad(index);
  return data_->gamepads[static_cast<std::size_t>(index)];
}

const std::vector<Input::Touch>& Input::touches() const { return data_->state.touches(); }

const std::vector<std::string>& Input::dropped_files() const {
  return data_->state.dropped_files();
}

bool Input::focused() const { return data_->state.focused(); }

void Input::bind(std::string_view action, const std::vector<Control>& controls) {
  data_->actions[std::string(action)].bind(controls);
}

void Input::bind_sequence(std::string_view action, const std::vector<Control>& controls,
                          double max_gap_seconds) {
  Sequence sequence(controls, max_gap_seconds);
  data_->actions[std::string(action)].bind(std::move(sequence));
}

void Input::unbind(std::string_view action) { data_->actions[std::string(action)] = {}; }

bool Input::held(std::string_view action) const { return data_->action(action).held(data_->state); }

bool Input::pressed(std::string_view action) const {
  return data_->action(action).pressed(data_->state);
}

bool Input::released(std::string_view action) const {
  return data_->action(action).released(data_->state);
}

double Input::value(std::string_view action) const {
  return data_->action(action).value(data_->state);
}

Point Input::direction(std::string_view left, std::string_view right, std::string_view up,
                       std::string_view down) const {
  const double x = value(right) - value(left);
  const double y = value(down) - value(up);
  const double length = std::max(1.0, std::sqrt(x * x + y * y));
  return {x / length, y / length};
}

std::optional<Control> Input::pressed_control() const {
  const std::vector<Slot>& presses = data_->state.presses();
  if (presses.empty()) return std::nullopt;
  return on_any_gamepad(control_at(presses.front()));
}

std::optional<Control> Input::last_control() const {
  const std::optional<Slot> slot = data_->state.last_press();
  if (!slot) return std::nullopt;
  return on_any_gamepad(control_at(*slot));
}

int Input::last_gamepad() const { return data_->state.last_gamepad(); }

std::vector<std::string> Input::actions() const {
  std::vector<std::string> names;
  names.reserve(data_->actions.size());
  for (const auto& [name, action] : data_->actions) names.push_back(name);
  return names;
}

std::vector<Control> Input::bindings(std::string_view action) const {
  return data_->action(action).controls();
}

void Input::post_control(Control control, double value) {
  if (!(value >= 0 && value <= 1)) {
    fail(ErrorCode::invalid_argument, "a control's value {} is not from 0 to 1", value);
  }
  const Slot slot = slot_of(control);
  if (slot_name(slot).empty()) fail(ErrorCode::out_of_range, "there is no key {}", slot);
  data_->queue.post(control_moved(slot, value));
}

void Input::post_mouse_position(Point position) {
  require_within(position, layer_bits, "the mouse's position");
  data_->queue.post(MouseMoved{position});
}

void Input::post_wheel(Point notches) {
  require_within(notches, layer_bits, "the wheel's turn");
  data_->queue.post(WheelTurned{notches});
}

void Input::post_text(std::string_view utf8) { data_->queue.post(TextTyped{std::string(utf8)}); }

void Input::post_gamepad_connected(int index, bool connected) {
  require_gamepad(index);
  data_->queue.post(GamepadPlugged{index, connected});
}

void Input::post_focus_lost() { data_->queue.post(FocusLost{}); }

void Input::post_focus_gained() { data_->queue.post(FocusGained{}); }

void Input::post_touch(int id, Point position, bool down) {
  if (id < 0) fail(ErrorCode::invalid_argument, "a touch's id {} is negative", id);
  require_within(position, layer_bits, "a touch's position");
  data_->queue.post(TouchMoved{id, position, down});
}

void Input::post_mouse_motion(Point motion) {
  require_within(motion, layer_bits, "the mouse's motion");
  data_->queue.post(MouseNudged{motion});
}

void Input::post_composition(std::string_view utf8, std::size_t caret) {
  data_->queue.post(TextComposed{std::string(utf8), std::min(caret, utf8.size())});
}

void Input::post_dropped_file(std::string_view utf8_path) {
  if (utf8_path.empty()) fail(ErrorCode::invalid_argument, "a dropped file's path is empty");
  data_->queue.post(FileDropped{std::string(utf8_path)});
}

}  // namespace calque
