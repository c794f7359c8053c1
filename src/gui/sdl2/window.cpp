#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/sdl2/cursor.hpp"
#include "gui/sdl2/gamepads.hpp"
#include "gui/sdl2/input_events.hpp"
#include "gui/sdl2/x11_taps.hpp"
#include "loop/recording.hpp"

namespace calque::detail {

namespace {

BackedWindow create_backed_window(const GuiOptions& options) {
  try {
    if (options.backend != Backend::cpu) return create_gl_window(options);
  } catch (const Error&) {
    if (options.backend == Backend::opengl) throw;
  }
  return create_cpu_window(options);
}

class SdlDisplay final : public Display {
 public:
  explicit SdlDisplay(const GuiOptions& options)
      : backed_(create_backed_window(options)), threads_(options.threads), vsync_(options.vsync) {
    set_text_input(options.text_input);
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
    WindowNews news;
    grant(wishes, news);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const SdlOwner<char> text = owned_text_of(event);
      if (!on_native_event || !on_native_event(&event)) translate(event, news);
    }
    if (news.needs_picture) presenter().forget_picture();
    return news;
  }

  WindowState state() const override {
    const Uint32 flags = SDL_GetWindowFlags(window());
    const Size pixels = pixels_of(window());
    return {{std::min(pixels.width, max_window_side), std::min(pixels.height, max_window_side)},
            units(),
            (flags & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0,
            (flags & SDL_WINDOW_FULLSCREEN) != 0,
            refresh_rate()};
  }

  Presenter& presenter() override { return *backed_.presenter; }
  void switch_to_cpu() override { replace_opengl(backed_, threads_, vsync_); }
  KeyLabels key_labels() const override { return current_key_labels(); }
  void* native_window() const override { return window(); }

  std::string clipboard() override {
    const SdlOwner<char> text(SDL_GetClipboardText());
    return text ? text.get() : "";
  }

 private:
  SDL_Window* window() const { return backed_.window.get(); }
  Size units() const { return units_of(window()); }

  double refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window()), &mode);
    return mode.refresh_rate;
  }

  void grant(const WindowWishes& wishes, WindowNews& news) {
    if (wishes.title) SDL_SetWindowTitle(window(), wishes.title->c_str());
    if (wishes.fullscreen) set_fullscreen(*wishes.fullscreen);
    if (wishes.pixels) resize(*wishes.pixels);
    if (wishes.icon) SDL_SetWindowIcon(window(), surface_of(*wishes.icon).get());
    if (wishes.clipboard) SDL_SetClipboardText(wishes.clipboard->c_str());
    vsync_ = wishes.vsync.value_or(vsync_);
    if (wishes.vsync && !presenter().set_vsync(*wishes.vsync) && *wishes.vsync) {
      switch_to_vsync(backed_, threads_);
      news.needs_picture = true;
    }
    if (wishes.text_input) set_text_input(*wishes.text_input);
    if (wishes.text_input == false) news.events.emplace_back(TextComposed{});
    if (const std::optional<Rect>& area = wishes.text_input_area) {
      SDL_Rect rect{area->x, area->y, area->width, area->height};
      SDL_SetTextInputRect(&rect);
    }
    for (const auto& [gamepad, rumble] : wishes.rumbles) gamepads_.rumble(gamepad, rumble);
    cursor_.grant(wishes);
  }

  void set_text_input(bool on) {
    if (std::exchange(text_input_, on) == on) return;  // starting again would end a composition
    on ? SDL_StartTextInput() : SDL_StopTextInput();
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
      case SDL_KEYMAPCHANGED:
        news.keyboard_layout_changed = true;
        break;
      default:
        translate_input(event, window(), news.events);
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
      case SDL_WINDOWEVENT_FOCUS_GAINED:
        news.events.emplace_back(FocusGained{});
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
  SdlCursor cursor_;
  int threads_;
  bool vsync_;
  std::optional<bool> text_input_;
};

}  // namespace

std::unique_ptr<Display> open_window(const GuiOptions& options) {
  return std::make_unique<SdlDisplay>(options);
}

}  // namespace calque::detail
