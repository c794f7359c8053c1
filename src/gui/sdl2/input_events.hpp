#pragma once

#include "gui/sdl2/sdl.hpp"

namespace calque::detail {

void translate_key(SDL_Scancode key, Uint8 state, std::vector<Event>& events);

/// Translates an event of the keyboard, the mouse or a finger, or a dropped file, and ignores
/// others.
void translate_input(const SDL_Event& event, SDL_Window* window, std::vector<Event>& events);

/// The text that an event holds and its receiver has to free. Null for most events.
SdlOwner<char> owned_text_of(const SDL_Event& event);

KeyLabels current_key_labels();

}  // namespace calque::detail
