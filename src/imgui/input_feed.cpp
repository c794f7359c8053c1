#include "imgui/input_feed.hpp"

#include <imgui.h>

#include <utility>

namespace calque::detail::imgui {

namespace {

constexpr std::pair<ImGuiKey, Key> editing_keys[] = {{ImGuiKey_Tab, Key::tab},
                                                     {ImGuiKey_LeftArrow, Key::left},
                                                     {ImGuiKey_RightArrow, Key::right},
                                                     {ImGuiKey_UpArrow, Key::up},
                                                     {ImGuiKey_DownArrow, Key::down},
                                                     {ImGuiKey_PageUp, Key::page_up},
                                                     {ImGuiKey_PageDown, Key::page_down},
                                                     {ImGuiKey_Home, Key::home},
                                                     {ImGuiKey_End, Key::end},
                                                     {ImGuiKey_Insert, Key::insert},
                                                     {ImGuiKey_Delete, Key::del},
                                                     {ImGuiKey_Backspace, Key::backspace},
                                                     {ImGuiKey_Space, Key::space},
                                                     {ImGuiKey_Enter, Key::enter},
                                                     {ImGuiKey_Escape, Key::escape},
                                                     {ImGuiKey_KeyPadEnter, Key::keypad_enter},
                                                     {ImGuiKey_A, Key::a},
                                                     {ImGuiKey_C, Key::c},
                                                     {ImGuiKey_V, Key::v},
                                                     {ImGuiKey_X, Key::x},
                                                     {ImGuiKey_Y, Key::y},
                                                     {ImGuiKey_Z, Key::z}};

constexpr std::pair<ImGuiNavInput, GamepadButton> gamepad_roles[] = {
    {ImGuiNavInput_Activate, GamepadButton::south},
    {ImGuiNavInput_Cancel, GamepadButton::east},
    {ImGuiNavInput_Input, GamepadButton::north},
    {ImGuiNavInput_Menu, GamepadButton::west},
    {ImGuiNavInput_DpadLeft, GamepadButton::dpad_left},
    {ImGuiNavInput_DpadRight, GamepadButton::dpad_right},
    {ImGuiNavInput_DpadUp, GamepadButton::dpad_up},
    {ImGuiNavInput_DpadDown, GamepadButton::dpad_down},
    {ImGuiNavInput_FocusPrev, GamepadButton::left_shoulder},
    {ImGuiNavInput_FocusNext, GamepadButton::right_shoulder}};

/// In ImGui's order.
constexpr std::array mouse_buttons{MouseButton::left, MouseButton::right, MouseButton::middle};

float as_float(Coord coord) { return static_cast<float>(coord.pixels()); }

}  // namespace

bool InputFeed::Button::step(bool held, bool pressed) {
  const bool pressed_again = pressed && down;
  down = !pressed_again && (held || owes_a_press);
  owes_a_press = pressed_again;
  return down;
}

void InputFeed::map_keys(ImGuiIO& io) {
  for (const auto& [role, key] : editing_keys) io.KeyMap[role] = static_cast<int>(key);
}

void InputFeed::feed(const Input& input, Point mouse, ImGuiIO& io) {
  const Keyboard& keyboard = input.keyboard();
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const auto key = static_cast<Key>(i);
    io.KeysDown[i] = keys_[i].step(keyboard.held(key), keyboard.pressed(key));
  }
  const auto either = [&](Key a, Key b) { return keyboard.held(a) || keyboard.held(b); };
  io.KeyCtrl = either(Key::left_control, Key::right_control);
  io.KeyShift = either(Key::left_shift, Key::right_shift);
  io.KeyAlt = either(Key::left_alt, Key::right_alt);
  io.KeySuper = either(Key::left_super, Key::right_super);
  io.AddInputCharactersUTF8(keyboard.text().c_str());

  io.MousePos = {as_float(mouse.x), as_float(mouse.y)};
  for (std::size_t i = 0; i < mouse_buttons.size(); ++i) {
    io.MouseDown[i] = mouse_buttons_[i].step(input.mouse().held(mouse_buttons[i]),
                                             input.mouse().pressed(mouse_buttons[i]));
  }
  io.MouseWheel = as_float(input.mouse().wheel().y);
  io.MouseWheelH = -as_float(input.mouse().wheel().x);

  for (const auto& [role, button] : gamepad_roles) {
    io.NavInputs[role] = input.gamepad().held(button) ? 1 : 0;
  }
}

}  // namespace calque::detail::imgui
