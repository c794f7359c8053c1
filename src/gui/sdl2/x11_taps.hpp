#pragma once

#include <bitset>

#include "gui/sdl2/sdl.hpp"

namespace calque::detail {

/// On X11, SDL drops a key's release when its next press comes within 2 ms, and calls that press a
/// repeat. This finds such releases among the server's own events. Elsewhere it does nothing.
class X11Taps {
 public:
  X11Taps();

  /// Takes every event in turn. True for a key's press that had a release dropped before it.
  bool follows_dropped_release(const SDL_Event& event);

 private:
  std::bitset<256> released_;  ///< By X11's key code.
  bool pressed_anew_ = false;
};

}  // namespace calque::detail
