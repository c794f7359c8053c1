#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <memory>
#include <string_view>

#include "gui/display.hpp"

static_assert(SDL_VERSION_ATLEAST(2, 26, 0), "Gui needs SDL 2.26 or a later SDL2");

namespace calque::detail {

/// Throws ErrorCode::unavailable: "cannot <action>", and SDL's reason.
[[noreturn]] void fail_sdl(const char* action);

/// While video runs: "x11", "wayland", "windows" and so on.
inline std::string_view video_driver() { return SDL_GetCurrentVideoDriver(); }

struct SdlDeleter {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_GameController* gamepad) const { SDL_GameControllerClose(gamepad); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }
  void operator()(char* text) const { SDL_free(text); }
};

template <class Resource>
using SdlOwner = std::unique_ptr<Resource, SdlDeleter>;

/// Keeps SDL's video running. SDL counts its users, so a game may use SDL for sound beside it.
class SdlVideo {
 public:
  /// Throws NoDisplay.
  SdlVideo();
  SdlVideo(const SdlVideo&) = delete;
  SdlVideo& operator=(const SdlVideo&) = delete;
  ~SdlVideo();
};

/// A window that is not shown yet.
SdlOwner<SDL_Window> create_window(const GuiOptions& options, Uint32 flags);
Size pixels_of(SDL_Window* window);
/// In the desktop's units.
Size units_of(SDL_Window* window);
/// A copy of an image that is not empty.
SdlOwner<SDL_Surface> surface_of(const Image& image);

/// How many times to draw and swap so that a picture shows. On Wayland, the first swap after a
/// resize may still send a buffer of the old size. `last_pixels` keeps the size between calls.
int swaps_needed(SDL_Window* window, Size& last_pixels);

/// A window, and the presenter that it was made for.
struct BackedWindow {
  SdlOwner<SDL_Window> window;
  std::unique_ptr<Presenter> presenter;
};

BackedWindow create_cpu_window(const GuiOptions& options);
/// Replaces a CPU presenter that cannot wait for the display by one that does, where SDL allows.
void switch_to_vsync(BackedWindow& backed, int threads);
/// Replaces an OpenGL presenter, in the same window.
void replace_opengl(BackedWindow& backed, int threads, bool vsync);
/// With `Backend::automatic`, a software driver counts as a failure.
BackedWindow create_gl_window(const GuiOptions& options);

}  // namespace calque::detail
