#include "gui/sdl2/x11_taps.hpp"

#include <SDL_syswm.h>

#include <utility>

namespace calque::detail {

X11Taps::X11Taps() {
  if (video_driver() == "x11") SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

// SDL asks the server for repeats with no releases between them, so each release here is real.
bool X11Taps::follows_dropped_release(const SDL_Event& event) {
#ifdef SDL_VIDEO_DRIVER_X11
  if (event.type == SDL_SYSWMEVENT && event.syswm.msg->subsystem == SDL_SYSWM_X11) {
    const XEvent& raw = event.syswm.msg->msg.x11.event;
    if (raw.type == KeyPress || raw.type == KeyRelease) {
      auto released = released_[raw.xkey.keycode % released_.size()];
      pressed_anew_ = raw.type == KeyPress && released;
      released = raw.type == KeyRelease;
    }
  }
#endif
  return event.type == SDL_KEYDOWN && std::exchange(pressed_anew_, false) && event.key.repeat != 0;
}

}  // namespace calque::detail
