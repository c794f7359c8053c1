#include "gui/sdl2/gamepads.hpp"

#include <algorithm>

namespace calque::detail {

namespace {

// GamepadButton begins with SDL's buttons, in SDL's order.
static_assert(static_cast<int>(GamepadButton::south) == SDL_CONTROLLER_BUTTON_A);
static_assert(static_cast<int>(GamepadButton::start) == SDL_CONTROLLER_BUTTON_START);
static_assert(static_cast<int>(GamepadButton::dpad_right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);

void translate_axis(const SDL_ControllerAxisEvent& axis, int gamepad, std::vector<Event>& events) {
  const double tilt = static_cast<double>(axis.value) / SDL_JOYSTICK_AXIS_MAX;
  const auto push = [&](GamepadButton button, double amount) {
    events.emplace_back(control_moved(slot_of({button, gamepad}), std::clamp(amount, 0.0, 1.0)));
  };
  const auto push_both = [&](GamepadButton negative, GamepadButton positive) {
    push(negative, -tilt);
    push(positive, tilt);
  };
  using enum GamepadButton;
  switch (axis.axis) {
    case SDL_CONTROLLER_AXIS_LEFTX:
      return push_both(left_stick_left, left_stick_right);
    case SDL_CONTROLLER_AXIS_LEFTY:
      return push_both(left_stick_up, left_stick_down);
    case SDL_CONTROLLER_AXIS_RIGHTX:
      return push_both(right_stick_left, right_stick_right);
    case SDL_CONTROLLER_AXIS_RIGHTY:
      return push_both(right_stick_up, right_stick_down);
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT:
      return push(left_trigger, tilt);
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT:
      return push(right_trigger, tilt);
    default:
      return;
  }
}

}  // namespace

// SDL reports the gamepads that are already there as newly added.
Gamepads::Gamepads() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}

Gamepads::~Gamepads() {
  gamepads_ = {};
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::translate(const SDL_Event& event, std::vector<Event>& events) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
      plug_in(event.cdevice.which, events);
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      if (const auto number = number_of_instance(event.cdevice.which)) {
        gamepads_[static_cast<std::size_t>(*number)].reset();
        events.emplace_back(GamepadPlugged{*number, false});
      }
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (const auto number = number_of_instance(event.cbutton.which);
          number && event.cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
        const Slot slot = slot_of({static_cast<GamepadButton>(event.cbutton.button), *number});
        events.emplace_back(control_moved(slot, event.cbutton.state));
      }
      break;
    case SDL_CONTROLLERAXISMOTION:
      if (const auto number = number_of_instance(event.caxis.which)) {
        translate_axis(event.caxis, *number, events);
      }
      break;
    default:
      break;
  }
}

void Gamepads::rumble(int number, const Rumble& rumble) {
  SDL_GameController* gamepad = gamepads_[static_cast<std::size_t>(number)].get();
  if (gamepad == nullptr) return;
  const auto milliseconds = static_cast<Uint32>(rumble.seconds * 1000);
  const double full = milliseconds > 0 ? 0xFFFF : 0;  // to SDL, no time means for ever
  SDL_GameControllerRumble(gamepad, static_cast<Uint16>(rumble.heavy * full),
                           static_cast<Uint16>(rumble.light * full), milliseconds);
}

std::optional<int> Gamepads::number_of(const SDL_GameController* gamepad) const {
  const auto found = std::ranges::find(gamepads_, gamepad, &SdlOwner<SDL_GameController>::get);
  if (found == gamepads_.end()) return std::nullopt;
  return static_cast<int>(found - gamepads_.begin());
}

std::optional<int> Gamepads::number_of_instance(SDL_JoystickID instance) const {
  const SDL_GameController* gamepad = SDL_GameControllerFromInstanceID(instance);
  return gamepad != nullptr ? number_of(gamepad) : std::nullopt;
}

void Gamepads::plug_in(int device, std::vector<Event>& events) {
  SdlOwner<SDL_GameController> gamepad(SDL_GameControllerOpen(device));
  const std::optional<int> number = number_of(nullptr);
  if (!gamepad || !number || number_of(gamepad.get())) return;
  gamepads_[static_cast<std::size_t>(*number)] = std::move(gamepad);
  events.emplace_back(GamepadPlugged{*number, true});
}

}  // namespace calque::detail
