#include <fmt/format.h>

#include <array>

#include "loop/slots.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr std::string_view any_gamepad_prefix = "pad.";

/// "left_shift" becomes "Left Shift".
std::string in_title_case(std::string_view identifier) {
  std::string words(identifier);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool starts_word = i == 0 || words[i - 1] == ' ';
    if (words[i] == '_') words[i] = ' ';
    if (starts_word && words[i] >= 'a') words[i] = static_cast<char>(words[i] - 'a' + 'A');
  }
  return words;
}

std::string key_name(Key key, std::string_view identifier) {
  constexpr std::string_view symbols = "-=[]\\#;'`,./";  // from Key::minus to Key::slash
  if (key >= Key::minus && key <= Key::slash) {
    return {symbols[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::minus)]};
  }
  if (key >= Key::digit_1 && key <= Key::digit_0) return {identifier.back()};
  if (key == Key::del) return "Delete";
  if (key == Key::iso_backslash) return "ISO \\";
  return in_title_case(identifier);
}

std::string gamepad_button_name(GamepadButton button, std::string_view identifier) {
  constexpr std::array labels = {
      "A",  "B",  "X",        "Y",          "Back",       "Guide",       "Start", "LS", "RS",
      "LB", "RB", "D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right", "LT",    "RT"};
  const auto index = static_cast<std::size_t>(button);
  return index < labels.size() ? labels[index] : in_title_case(identifier);
}

}  // namespace

std::optional<Key> Control::key() const {
  if (data_.device != Device::keyboard) return std::nullopt;
  return static_cast<Key>(data_.code);
}

std::optional<MouseButton> Control::mouse_button() const {
  if (data_.device != Device::mouse) return std::nullopt;
  return static_cast<MouseButton>(data_.code);
}

std::optional<GamepadButton> Control::gamepad_button() const {
  if (key() || mouse_button()) return std::nullopt;
  return static_cast<GamepadButton>(data_.code);
}

std::optional<int> Control::gamepad() const {
  if (data_.device != Device::gamepad) return std::nullopt;
  return data_.gamepad;
}

std::string Control::name() const {
  const std::string text = to_text();
  const std::string identifier = text.substr(text.find('.') + 1);
  if (text.empty()) return {};
  if (key()) return key_name(*key(), identifier);
  if (mouse_button()) return "Mouse " + in_title_case(identifier);
  const std::string button = gamepad_button_name(*gamepad_button(), identifier);
  return gamepad() ? fmt::format("Pad {} {}", *gamepad() + 1, button) : "Pad " + button;
}

std::string Control::to_text() const {
  const std::string& text = slot_name(slot_of(*this));
  if (data_.device != Device::any_gamepad) return text;
  return fmt::format("{}{}", any_gamepad_prefix, text.substr(text.find('.') + 1));
}

std::optional<Control> Control::from_text(std::string_view text) {
  const bool on_any_gamepad = text.starts_with(any_gamepad_prefix);
  const std::optional<Slot> slot =
      on_any_gamepad ? find_slot(fmt::format("pad0.{}", text.substr(any_gamepad_prefix.size())))
                     : find_slot(text);
  if (!slot) return std::nullopt;
  return on_any_gamepad ? *control_at(*slot).gamepad_button() : control_at(*slot);
}

}  // namespace calque
