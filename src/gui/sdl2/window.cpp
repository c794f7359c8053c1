#include <algorithm>
#include <cmath>

#include "gui/sdl2/gamepads.hpp"
#include "gui/sdl2/x11_taps.hpp"
#include "loop/recording.hpp"

namespace calque::detail {

namespace {

// A Key and an SDL scancode are both the USB usage id.
static_assert(static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH);
static_assert(static_cast<int>(Key::menu) == SDL_SCANCODE_APPLICATION);
static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);

BackedWindow create_backed_window(const GuiOptions& options) {
  try {
    if (options.backend != Backend::cpu) return create_gl_window(options);
  } catch (const Error&) {
    if (options.backend == Backend::opengl) throw;
  }
  return create_cpu_window(options);
}

void translate_key(SDL_Scancode key, Uint8 state, std::vector<Event>& events) {
  const auto slot = static_cast<Slot>(key);
  if (slot < first_mouse_slot && !slot_name(slot).empty()) {
    events.emplace_back(control_moved(slot, state));
  }
}

void translate_click(const SDL_MouseButtonEvent& click, std::vector<Event>& events) {
  if (click.button < SDL_BUTTON_LEFT || click.button > SDL_BUTTON_X2) return;
  const auto button = static_cast<MouseButton>(click.button - SDL_BUTTON_LEFT);
  events.emplace_back(MouseMoved{{click.x, click.y}});
  events.emplace_back(control_moved(slot_of(button), click.state));
}

class SdlDisplay final : public Display {
 public:
  explicit SdlDisplay(const GuiOptions& options) : backed_(create_backed_window(options)) {
    SDL_ShowWindow(window());
    if (options.canvas != Size{}) {
      const Size least = in_units({std::min(options.canvas.width, options.size.width),
                                   std::min(options.canvas.height, options.size.height)});
      SDL_SetWindowMinimumSize(window(), least.width, least.height);
    }
    if (pixels_of(window()) != units()) resize(options.size);
    if (options.fullscreen) set_fullscreen(true);
  }

  WindowNews poll(const WindowWishes& wishes) override {
    if (wishes.title) SDL_SetWindowTitle(window(), wishes.title->c_str());
    if (wishes.fullscreen) set_fullscreen(*wishes.fullscreen);
    if (wishes.pixels) resize(*wishes.pixels);

    WindowNews news;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) translate(event, news);
    if (news.needs_picture) presenter().forget_picture();
    return news;
  }

  WindowState state() const override {
    const Uint32 flags = SDL_GetWindowFlags(window());
    const Size pixels = pixels_of(window());
    return {{std::min(pixels.width, max_window_side), std::min(pixels.height, max_window_side)},
            units(),
            (flags & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0,
            (flags & SDL_WINDOW_FULLSCREEN) != 0};
  }

  double refresh_rate() const override {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window()), &mode);
    return mode.refresh_rate;
  }

  Presenter& presenter() override { return *backed_.presenter; }

 private:
  SDL_Window* window() const { return backed_.window.get(); }

  Size units() const {
    Size size;
    SDL_GetWindowSize(window(), &size.width, &size.height);
    return size;
  }

  Size in_units(Size pixels) const {
    const double ratio =
        static_cast<double>(units().width) / std::max(1, pixels_of(window()).width);
    return {static_cast<int>(std::ceil(pixels.width * ratio)),
            static_cast<int>(std::ceil(pixels.height * ratio))};
  }

  void resize(Size pixels) {
    const Size size = in_units(pixels);
    SDL_SetWindowSize(window(), size.width, size.height);
  }

  /// A desktop may refuse, which `state` then shows.
  void set_fullscreen(bool fullscreen) {
    SDL_SetWindowFullscreen(window(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }

  void translate(const SDL_Event& event, WindowNews& news) {
    if (taps_.follows_dropped_release(event)) {
      translate_key(event.key.keysym.scancode, SDL_RELEASED, news.events);
    }
    switch (event.type) {
      case SDL_QUIT:
        news.close_requested = true;
        break;
      case SDL_WINDOWEVENT:
        if (event.window.windowID == SDL_GetWindowID(window())) translate(event.window, news);
        break;
      case SDL_RENDER_DEVICE_RESET:
        presenter().forget_device();
        news.needs_picture = true;
        break;
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        translate_key(event.key.keysym.scancode, event.key.state, news.events);
        break;
      case SDL_TEXTINPUT:
        news.events.emplace_back(TextTyped{event.text.text});
        break;
      case SDL_MOUSEMOTION:
        news.events.emplace_back(MouseMoved{{event.motion.x, event.motion.y}});
        break;
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        translate_click(event.button, news.events);
        break;
      case SDL_MOUSEWHEEL:
        news.events.emplace_back(WheelTurned{{event.wheel.preciseX, event.wheel.preciseY}});
        break;
      default:
        gamepads_.translate(event, news.events);
    }
  }

  static void translate(const SDL_WindowEvent& event, WindowNews& news) {
    switch (event.event) {
      case SDL_WINDOWEVENT_CLOSE:
        news.close_requested = true;
        break;
      case SDL_WINDOWEVENT_FOCUS_LOST:
        news.events.emplace_back(FocusLost{});
        break;
      case SDL_WINDOWEVENT_SHOWN:
      case SDL_WINDOWEVENT_EXPOSED:
      case SDL_WINDOWEVENT_RESTORED:
      case SDL_WINDOWEVENT_SIZE_CHANGED:
      case SDL_WINDOWEVENT_DISPLAY_CHANGED:
        news.needs_picture = true;
        break;
      default:
        break;
    }
  }

  SdlVideo video_;
  Gamepads gamepads_;
  X11Taps taps_;
  BackedWindow backed_;
};

}  // namespace

std::unique_ptr<Display> open_window(const GuiOptions& options) {
  return std::make_unique<SdlDisplay>(options);
}

}  // namespace calque::detail
