#include <calque/gl_renderer.hpp>

#include "gui/canvas.hpp"

namespace calque::detail {

namespace {

class OffscreenGlPresenter final : public Presenter {
 public:
  void present(const Frame& frame) override { renderer_.render(frame); }
  Image capture(const Frame& frame) override { return renderer_.render(frame); }
  Backend backend() const override { return Backend::opengl; }
  RenderStats stats() const override { return renderer_.stats(); }

 private:
  GlRenderer renderer_;
};

/// Renders every frame as a window would, and grants every wish.
class HeadlessDisplay final : public Display {
 public:
  explicit HeadlessDisplay(const GuiOptions& options)
      : state_{options.size, options.size, true, options.fullscreen} {
    if (options.backend == Backend::opengl) {
      presenter_ = std::make_unique<OffscreenGlPresenter>();
    } else {
      presenter_ = std::make_unique<CpuPresenter>(options.threads);
    }
  }

  WindowNews poll(const WindowWishes& wishes) override {
    state_.pixels = state_.units = wishes.pixels.value_or(state_.pixels);
    state_.fullscreen = wishes.fullscreen.value_or(state_.fullscreen);
    clipboard_ = wishes.clipboard.value_or(clipboard_);
    return {};
  }
  WindowState state() const override { return state_; }
  Presenter& presenter() override { return *presenter_; }
  std::string clipboard() override { return clipboard_; }
  Clock clock() override { return virtual_clock(); }

 private:
  WindowState state_;
  std::string clipboard_;
  std::unique_ptr<Presenter> presenter_;
};

}  // namespace

std::unique_ptr<Display> open_headless(const GuiOptions& options) {
  return std::make_unique<HeadlessDisplay>(options);
}

}  // namespace calque::detail
