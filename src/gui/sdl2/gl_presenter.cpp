#include <fmt/format.h>

#include <calque/gl_renderer.hpp>

#include "core/fail.hpp"
#include "gui/canvas.hpp"
#include "gui/sdl2/sdl.hpp"

namespace calque::detail {

namespace {

struct GlProfile {
  const char* name;
  int mask;
  int minor_version;
};

constexpr GlProfile desktop_profile{"OpenGL 3.3", SDL_GL_CONTEXT_PROFILE_CORE, 3};
constexpr GlProfile embedded_profile{"OpenGL ES 3.0", SDL_GL_CONTEXT_PROFILE_ES, 0};

void ask_for(const GlProfile& profile) {
  SDL_GL_ResetAttributes();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile.mask);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, profile.minor_version);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

/// A window's context, which reports a reset of the GPU where the driver can.
class WindowContext {
 public:
  WindowContext(SDL_Window* window, bool vsync) : window_(window) {
    for (const int on_reset :
         {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
      SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, on_reset);
      if (context_ == nullptr) context_ = SDL_GL_CreateContext(window);
    }
    if (context_ == nullptr) fail_sdl("make a context");
    // A driver may refuse. The pacer holds the rate either way.
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
    for (const char* vendor : {"ARB", "EXT"}) {
      if (!SDL_GL_ExtensionSupported(fmt::format("GL_{}_robustness", vendor).c_str())) continue;
      const std::string name = fmt::format("glGetGraphicsResetStatus{}", vendor);
      reset_status_ = reinterpret_cast<ResetStatus>(SDL_GL_GetProcAddress(name.c_str()));
    }
  }
  WindowContext(const WindowContext&) = delete;
  WindowContext& operator=(const WindowContext&) = delete;
  ~WindowContext() { SDL_GL_DeleteContext(context_); }

  /// False when the context is lost.
  bool make_current() {
    return SDL_GL_MakeCurrent(window_, context_) == 0 &&
           (reset_status_ == nullptr || reset_status_() == 0);
  }

 private:
  using ResetStatus = unsigned (*)();

  SDL_Window* window_;
  SDL_GLContext context_ = nullptr;
  ResetStatus reset_status_ = nullptr;
};

class GlPresenter final : public Presenter {
 public:
  GlPresenter(SDL_Window* window, bool vsync) : window_(window), vsync_(vsync) { renderer(); }
  GlPresenter(const GlPresenter&) = delete;
  GlPresenter& operator=(const GlPresenter&) = delete;
  ~GlPresenter() override { forget_device(); }

  void present(const Frame& frame) override {
    for (int swaps = swaps_needed(window_, window_pixels_); swaps > 0; --swaps) show(frame);
  }

  Image capture(const Frame& frame) override { return renderer().render(frame); }

  /// What the renderer made goes with the context.
  void forget_device() override {
    if (renderer_) renderer_->forget_context();
    renderer_.reset();
    context_.reset();
  }

  bool set_vsync(bool vsync) override {
    vsync_ = vsync;
    renderer();
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
    return true;
  }

  void* gl_function(const char* name) const override { return SDL_GL_GetProcAddress(name); }
  Backend backend() const override { return Backend::opengl; }
  RenderStats stats() const override { return renderer_ ? renderer_->stats() : RenderStats{}; }

  /// With its context current, and both made anew if that was lost.
  GlRenderer& renderer() {
    if (context_ && !context_->make_current()) forget_device();
    if (!context_) context_.emplace(window_, vsync_);
    if (!renderer_) renderer_.emplace(GlOptions{.get_proc_address = SDL_GL_GetProcAddress});
    return *renderer_;
  }

 private:
  void show(const Frame& frame) {
    render_between_bars(renderer(), frame, window_pixels_);
    if (before_present) before_present(window_pixels_);
    SDL_GL_SwapWindow(window_);
  }

  SDL_Window* window_;
  Size window_pixels_;
  bool vsync_;
  std::optional<WindowContext> context_;
  std::optional<GlRenderer> renderer_;
};

}  // namespace

BackedWindow create_gl_window(const GuiOptions& options) {
  std::string reasons;
  for (const GlProfile& profile : {desktop_profile, embedded_profile}) {
    try {
      ask_for(profile);
      SdlOwner<SDL_Window> window = create_window(options, SDL_WINDOW_OPENGL);
      auto presenter = std::make_unique<GlPresenter>(window.get(), options.vsync);
      if (options.backend == Backend::automatic && presenter->renderer().driver().software) break;
      return {std::move(window), std::move(presenter)};
    } catch (const Error& error) {
      reasons += fmt::format("; {}: {}", profile.name, error.what());
    }
  }
  SDL_GL_ResetAttributes();
  fail(ErrorCode::unavailable, "the OpenGL back end cannot start{}", reasons);
}

}  // namespace calque::detail
