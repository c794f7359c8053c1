#pragma once

#include <array>

#include "gui/sdl2/sdl.hpp"

namespace calque::detail {

/// Opens gamepads as they are plugged in, and translates their events. Where SDL cannot look for
/// gamepads, there are none.
class Gamepads {
 public:
  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  /// Ignores what is not a gamepad's.
  void translate(const SDL_Event& event, std::vector<Event>& events);
  /// Does nothing if the gamepad is absent, or has no motors.
  void rumble(int number, const Rumble& rumble);

 private:
  /// Of this gamepad; null finds a free one.
  std::optional<int> number_of(const SDL_GameController* gamepad) const;
  std::optional<int> number_of_instance(SDL_JoystickID instance) const;
  void plug_in(int device, std::vector<Event>& events);

  bool started_;
  std::array<SdlOwner<SDL_GameController>, max_gamepads> gamepads_;
};

}  // namespace calque::detail
