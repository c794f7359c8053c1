#include <emscripten/html5_webgl.h>

#include <algorithm>

#include "core/fail.hpp"
#include "core/rects.hpp"
#include "gui/browser/page.hpp"
#include "gui/canvas.hpp"
#include "platform/headless_context.hpp"

namespace calque::detail {

namespace {

/// From premultiplied 0xAARRGGBB to the bytes R, G, B, 255: the pixel as it looks over black.
std::uint32_t as_opaque_rgba(std::uint32_t pixel) {
  return 0xFF000000 | (pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF);
}

/// Hands what changed to the canvas's 2D context, which does any enlarging.
class Canvas2dPresenter final : public CpuPresenter {
 public:
  explicit Canvas2dPresenter(int threads) : CpuPresenter(threads) {
    if (!calque_screen_open_2d()) fail(ErrorCode::unavailable, "the canvas has no 2D context");
  }

  void present(const Frame& frame) override {
    const Size size = frame.size();
    const Size window = measure_page().pixels;
    if (size != frame_size_ || window != window_size_) {
      forget_picture();
      calque_screen_resize(window.width, window.height);
      calque_screen_clear();
      rgba_.resize(static_cast<std::size_t>(area(whole(size))));
      frame_size_ = size;
      window_size_ = window;
    }
    const Rect place = place_canvas(size, window).area;
    for (const Rect& part : render_to_buffer(frame)) {
      convert(part);
      calque_screen_show_pixels(rgba_.data(), &size, &part, &place);
    }
  }

  void forget_picture() override {
    CpuPresenter::forget_picture();
    window_size_ = {};
  }

 private:
  void convert(const Rect& part) {
    for (int y = part.y; y < part.bottom(); ++y) {
      const std::ptrdiff_t start = std::ptrdiff_t{y} * frame_size_.width + part.x;
      const std::uint32_t* row = buffer().data() + start;
      std::transform(row, row + part.width, rgba_.data() + start, as_opaque_rgba);
    }
  }

  Size frame_size_;
  Size window_size_;
  std::vector<std::uint32_t> rgba_;
};

class WebGlContext {
 public:
  WebGlContext()
      : handle_(static_cast<EMSCRIPTEN_WEBGL_CONTEXT_HANDLE>(calque_screen_open_webgl())) {
    if (handle_ == 0) fail(ErrorCode::unavailable, "this browser offers no WebGL 2");
  }
  WebGlContext(const WebGlContext&) = delete;
  WebGlContext& operator=(const WebGlContext&) = delete;
  ~WebGlContext() { emscripten_webgl_destroy_context(handle_); }

  void make_current() const { emscripten_webgl_make_context_current(handle_); }

 private:
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_;
};

/// The browser may take the context away at any moment. The game then goes on unseen until it is
/// given back.
class WebGlPresenter final : public Presenter {
 public:
  WebGlPresenter() { renderer(); }
  WebGlPresenter(const WebGlPresenter&) = delete;
  WebGlPresenter& operator=(const WebGlPresenter&) = delete;
  ~WebGlPresenter() override { forget_device(); }

  void present(const Frame& frame) override {
    unless_lost([&] {
      const Size window = measure_page().pixels;
      calque_screen_resize(window.width, window.height);
      render_between_bars(renderer(), frame, window);
      if (before_present) before_present(window);
    });
  }

  Image capture(const Frame& frame) override {
    Image picture;
    if (unless_lost([&] { picture = renderer().render(frame); })) return picture;
    return CpuRenderer({.threads = 1}).render(frame);
  }

  void forget_device() override {
    if (renderer_) renderer_->forget_context();
    renderer_.reset();
  }

  void* gl_function(const char* name) const override {
    return emscripten_webgl_get_proc_address(name);
  }
  Backend backend() const override { return Backend::opengl; }
  RenderStats stats() const override { return renderer_ ? renderer_->stats() : RenderStats{}; }

 private:
  static bool is_lost() { return calque_screen_webgl_generation() < 0; }

  /// Returns whether the context lasted through the action.
  static bool unless_lost(const std::function<void()>& action) {
    try {
      if (!is_lost()) action();
    } catch (const Error&) {
      if (!is_lost()) throw;
    }
    return !is_lost();
  }

  GlRenderer& renderer() {
    context_.make_current();
    const int generation = calque_screen_webgl_generation();
    if (generation != generation_) forget_device();
    generation_ = generation;
    if (!renderer_)
      renderer_.emplace(GlOptions{.get_proc_address = emscripten_webgl_get_proc_address});
    return *renderer_;
  }

  WebGlContext context_;
  int generation_ = 0;
  std::optional<GlRenderer> renderer_;
};

bool has_hardware_webgl() {
  const std::string driver = take_page_text(calque_screen_webgl_driver());
  return !driver.empty() && !is_software_renderer(driver);
}

}  // namespace

std::unique_ptr<Presenter> create_page_presenter(const GuiOptions& options) {
  const bool insists = options.backend == Backend::opengl;
  try {
    if (insists || (options.backend == Backend::automatic && has_hardware_webgl())) {
      return std::make_unique<WebGlPresenter>();
    }
  } catch (const Error& error) {
    if (insists) fail(ErrorCode::unavailable, "the OpenGL back end cannot start: {}", error.what());
  }
  return std::make_unique<Canvas2dPresenter>(options.threads);
}

}  // namespace calque::detail
