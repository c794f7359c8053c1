#include "gui/sdl2/sdl.hpp"

#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "core/fail.hpp"
#include "platform/paths.hpp"

namespace calque {

using namespace detail;

namespace {

/// SDL has one queue of events for the whole process.
std::atomic<bool> video_in_use = false;

void set_default_hints() {
  const auto prefer = [](const char* hint, const char* value) {
    SDL_SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
  };
  prefer(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");  // The window's surface is then a plain blit.
  prefer(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  prefer(SDL_HINT_IME_SHOW_UI, "1");  // On Windows, the list of candidates is hidden otherwise.
  prefer(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  prefer(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  prefer(SDL_HINT_WINDOWS_DPI_SCALING, "1");
}

/// With no desktop, SDL settles for a driver that shows nothing.
bool fell_back_to_nothing() {
  const std::string_view driver = video_driver();
  const char* wanted = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  return (wanted == nullptr || *wanted == 0) &&
         (driver == "offscreen" || driver == "dummy" || driver == "evdev");
}

/// SDL wants SDL_Quit at the end, but that would also stop what the game started.
void stop_video() {
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  if (SDL_WasInit(0) == 0) SDL_Quit();
}

std::filesystem::path find_program_folder() {
  const SdlOwner<char> folder(SDL_GetBasePath());
  if (!folder) fail_sdl("find the program's folder");
  return as_path(folder.get()).parent_path();
}

}  // namespace

void detail::fail_sdl(const char* action) {
  fail(ErrorCode::unavailable, "cannot {}: {}", action, SDL_GetError());
}

SdlVideo::SdlVideo() {
  if (video_in_use) fail(ErrorCode::wrong_state, "only one Gui at a time may have a window");
  SDL_SetMainReady();
  set_default_hints();
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    throw NoDisplay(fmt::format("there is no display to open a window on ({})", SDL_GetError()));
  }
  if (fell_back_to_nothing()) {
    stop_video();
    throw NoDisplay("there is no display to open a window on");
  }
  video_in_use = true;
}

SdlVideo::~SdlVideo() {
  stop_video();
  video_in_use = false;
}

SdlOwner<SDL_Window> detail::create_window(const GuiOptions& options, Uint32 flags) {
  flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI;
  if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
  SdlOwner<SDL_Window> window(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                               SDL_WINDOWPOS_CENTERED, options.size.width,
                                               options.size.height, flags));
  if (!window) fail_sdl("open a window");
  return window;
}

Size detail::pixels_of(SDL_Window* window) {
  Size size;
  SDL_GetWindowSizeInPixels(window, &size.width, &size.height);
  return size;
}

Size detail::units_of(SDL_Window* window) {
  Size size;
  SDL_GetWindowSize(window, &size.width, &size.height);
  return size;
}

SdlOwner<SDL_Surface> detail::surface_of(const Image& image) {
  std::vector<std::uint8_t> rgba = image.to_rgba();
  const SdlOwner<SDL_Surface> view(SDL_CreateRGBSurfaceWithFormatFrom(
      rgba.data(), image.width(), image.height(), 32, 4 * image.width(), SDL_PIXELFORMAT_RGBA32));
  SdlOwner<SDL_Surface> copy(SDL_ConvertSurfaceFormat(view.get(), SDL_PIXELFORMAT_ARGB8888, 0));
  if (!copy) fail_sdl("copy an image");
  return copy;
}

int detail::swaps_needed(SDL_Window* window, Size& last_pixels) {
  const Size pixels = pixels_of(window);
  const bool resized = std::exchange(last_pixels, pixels) != pixels;
  return resized && video_driver() == "wayland" ? 2 : 1;
}

std::filesystem::path program_folder() {
  static const std::filesystem::path folder = find_program_folder();
  return folder;
}

}  // namespace calque
