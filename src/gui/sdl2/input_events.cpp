#include "gui/sdl2/input_events.hpp"

#include <limits>

#include "core/parse.hpp"
#include "platform/letters.hpp"

namespace calque::detail {

namespace {

// A Key and an SDL scancode are both the USB usage id.
static_assert(static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH);
static_assert(static_cast<int>(Key::menu) == SDL_SCANCODE_APPLICATION);
static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);

bool mouse_is_captured() { return SDL_GetRelativeMouseMode() == SDL_TRUE; }

Event translate_motion(const SDL_MouseMotionEvent& motion) {
  if (mouse_is_captured()) return MouseNudged{{motion.xrel, motion.yrel}};
  return MouseMoved{{motion.x, motion.y}};
}

void translate_click(const SDL_MouseButtonEvent& click, std::vector<Event>& events) {
  if (click.button < SDL_BUTTON_LEFT || click.button > SDL_BUTTON_X2) return;
  const auto button = static_cast<MouseButton>(click.button - SDL_BUTTON_LEFT);
  if (!mouse_is_captured()) events.emplace_back(MouseMoved{{click.x, click.y}});
  events.emplace_back(control_moved(slot_of(button), click.state));
}

void translate_finger(const SDL_TouchFingerEvent& finger, Size window, std::vector<Event>& events) {
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(finger.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE ||
      device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) {
    return;  // a touchpad, whose fingers are nowhere in the window
  }
  events.emplace_back(
      TouchMoved{static_cast<int>(finger.fingerId & std::numeric_limits<int>::max()),
                 {double{finger.x} * window.width, double{finger.y} * window.height},
                 finger.type != SDL_FINGERUP});
}

/// SDL counts the caret in characters, or gives -1 when it does not know.
TextComposed composition_of(std::string_view text, int caret) {
  std::string_view rest = text;
  for (; caret != 0 && !rest.empty(); --caret) take_character(rest);
  return {std::string(text), text.size() - rest.size()};
}

}  // namespace

void translate_key(SDL_Scancode key, Uint8 state, std::vector<Event>& events) {
  const auto slot = static_cast<Slot>(key);
  if (slot < first_mouse_slot && !slot_name(slot).empty()) {
    events.emplace_back(control_moved(slot, state));
  }
}

void translate_input(const SDL_Event& event, SDL_Window* window, std::vector<Event>& events) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      translate_key(event.key.keysym.scancode, event.key.state, events);
      break;
    case SDL_TEXTINPUT:
      events.emplace_back(TextComposed{});
      events.emplace_back(TextTyped{event.text.text});
      break;
    case SDL_TEXTEDITING:
      events.emplace_back(composition_of(event.edit.text, event.edit.start));
      break;
    case SDL_TEXTEDITING_EXT:
      events.emplace_back(composition_of(event.editExt.text, event.editExt.start));
      break;
    case SDL_MOUSEMOTION:
      events.push_back(translate_motion(event.motion));
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      translate_click(event.button, events);
      break;
    case SDL_MOUSEWHEEL:
      events.emplace_back(WheelTurned{{event.wheel.preciseX, event.wheel.preciseY}});
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      translate_finger(event.tfinger, units_of(window), events);
      break;
    case SDL_DROPFILE:
      if (*event.drop.file != 0) events.emplace_back(FileDropped{event.drop.file});
      break;
    default:
      break;
  }
}

SdlOwner<char> owned_text_of(const SDL_Event& event) {
  if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
    return SdlOwner<char>(event.drop.file);
  return SdlOwner<char>(event.type == SDL_TEXTEDITING_EXT ? event.editExt.text : nullptr);
}

KeyLabels current_key_labels() {
  KeyLabels labels;
  for (int place = SDL_SCANCODE_A; place <= SDL_SCANCODE_NONUSBACKSLASH; ++place) {
    const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(place));
    const bool is_character = code > ' ' && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0;
    if (!is_character) continue;
    labels[static_cast<Key>(place)] =
        SDL_GetKeyName(static_cast<SDL_Keycode>(upper_case(static_cast<char32_t>(code))));
  }
  return labels;
}

}  // namespace calque::detail
