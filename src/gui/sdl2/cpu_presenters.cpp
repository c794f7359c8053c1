#include <algorithm>

#include "core/rects.hpp"
#include "gui/canvas.hpp"
#include "gui/sdl2/sdl.hpp"
#include "platform/log.hpp"

namespace calque::detail {

namespace {

/// SDL's name for 0x00RRGGBB words: a premultiplied pixel as it looks over black.
constexpr Uint32 window_format = SDL_PIXELFORMAT_RGB888;

SDL_Rect to_sdl(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

/// Renders into the window's own memory, and sends only what changed.
class SurfacePresenter final : public CpuPresenter {
 public:
  SurfacePresenter(SDL_Window* window, int threads) : CpuPresenter(threads), window_(window) {}

  void present(const Frame& frame) override {
    SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface == nullptr) fail_sdl("get the window's pixels");
    const PixelBuffer screen{
        static_cast<std::uint32_t*>(surface->pixels), {surface->w, surface->h}, surface->pitch / 4};
    const bool anew = frame.size() != frame_size_ || screen.size != screen_size_;
    if (anew) {
      forget_picture();
      SDL_FillRect(surface, nullptr, 0);
    }

    changed_.clear();
    if (frame.size() == screen.size) {
      for (const Rect& part : render_to(frame, screen)) changed_.push_back(to_sdl(part));
    } else {
      for (const Rect& part : render_to_buffer(frame)) {
        const Rect written = enlarge(buffer(), frame.size(), part, screen);
        if (!written.empty()) changed_.push_back(to_sdl(written));
      }
    }
    if (anew) changed_.assign(1, to_sdl(whole(screen.size)));
    frame_size_ = frame.size();
    screen_size_ = screen.size;

    const auto count = static_cast<int>(changed_.size());
    if (count > 0 && SDL_UpdateWindowSurfaceRects(window_, changed_.data(), count) != 0) {
      fail_sdl("show the frame");
    }
  }

  void forget_picture() override {
    CpuPresenter::forget_picture();
    screen_size_ = {};
  }

 private:
  SDL_Window* window_;
  Size frame_size_;
  Size screen_size_;
  std::vector<SDL_Rect> changed_;
};

/// Uploads what changed to a texture, where the window has no plain memory or vsync is wanted.
class TexturePresenter final : public CpuPresenter {
 public:
  TexturePresenter(SDL_Window* window, int threads, bool vsync)
      : CpuPresenter(threads),
        window_(window),
        vsync_(vsync),
        renderer_(SDL_CreateRenderer(window, -1, vsync_ ? SDL_RENDERER_PRESENTVSYNC : 0)) {
    if (!renderer_) fail_sdl("show pixels in the window");
  }

  void present(const Frame& frame) override {
    if (!texture_ || frame.size() != texture_size_) create_texture(frame.size());
    const std::span<const Rect> repainted = render_to_buffer(frame);
    if (repainted.empty() && !vsync_) return;

    const int width = frame.size().width;
    for (const Rect& part : repainted) {
      const SDL_Rect rect = to_sdl(part);
      const std::uint32_t* corner = buffer().data() + std::ptrdiff_t{part.y} * width + part.x;
      if (SDL_UpdateTexture(texture_.get(), &rect, corner, width * 4) != 0) {
        fail_sdl("upload the frame");
      }
    }
    for (int swaps = swaps_needed(window_, window_pixels_); swaps > 0; --swaps) show_texture();
  }

  void forget_device() override { texture_.reset(); }

  bool set_vsync(bool vsync) override {
    vsync_ = vsync;
    SDL_RenderSetVSync(renderer_.get(), vsync ? 1 : 0);
    return true;
  }

 private:
  void show_texture() {
    const SDL_Rect place = to_sdl(place_canvas(texture_size_, window_pixels_).area);
    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_.get());
    if (SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &place) != 0) {
      fail_sdl("show the frame");
    }
    SDL_RenderPresent(renderer_.get());
  }

  void create_texture(Size size) {
    texture_.reset(SDL_CreateTexture(renderer_.get(), window_format, SDL_TEXTUREACCESS_STREAMING,
                                     size.width, size.height));
    if (!texture_) fail_sdl("make a texture for the frame");
    SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
    texture_size_ = size;
    forget_picture();
  }

  SDL_Window* window_;
  bool vsync_;
  SdlOwner<SDL_Renderer> renderer_;
  SdlOwner<SDL_Texture> texture_;
  Size texture_size_;
  Size window_pixels_;
};

bool has_plain_surface(SDL_Window* window) {
  const std::string_view driver = video_driver();
  return (driver == "x11" || driver == "windows") &&
         SDL_GetWindowPixelFormat(window) == window_format;
}

}  // namespace

BackedWindow create_cpu_window(const GuiOptions& options) {
  BackedWindow made{create_window(options, 0), nullptr};
  if (!options.vsync && has_plain_surface(made.window.get())) {
    made.presenter = std::make_unique<SurfacePresenter>(made.window.get(), options.threads);
  } else {
    made.presenter =
        std::make_unique<TexturePresenter>(made.window.get(), options.threads, options.vsync);
  }
  return made;
}

void switch_to_vsync(BackedWindow& backed, int threads) {
#if SDL_VERSION_ATLEAST(2, 28, 0)
  SDL_DestroyWindowSurface(backed.window.get());  // it would keep the window from having a renderer
#endif
  try {
    backed.presenter = std::make_unique<TexturePresenter>(backed.window.get(), threads, true);
  } catch (const Error& error) {
    warn("vsync stays off: {}", error.what());
  }
}

void replace_opengl(BackedWindow& backed, int threads, bool vsync) {
  // The old context goes first, and a presenter that shows nothing remains if SDL refuses.
  backed.presenter = std::make_unique<CpuPresenter>(1);
  SDL_GL_ResetAttributes();
  backed.presenter = std::make_unique<TexturePresenter>(backed.window.get(), threads, vsync);
}

}  // namespace calque::detail
