#pragma once

#include <calque/cpu_renderer.hpp>
#include <calque/gl_renderer.hpp>
#include <vector>

#include "gui/display.hpp"

// A canvas is a frame of a fixed size, which is enlarged to its window.
namespace calque::detail {

struct CanvasPlace {
  Rect area;  ///< In the window's pixels. It sticks out of a window that is too small.
  int scale = 1;
};

/// Enlarged by the largest whole number that fits, and centred.
CanvasPlace place_canvas(Size canvas, Size window);

/// Where a game's Frames lie in its window.
struct CanvasLayout {
  /// With no canvas, a Frame covers the window pixel for pixel.
  static CanvasLayout of(Size canvas, GuiOptions::Fit fit, Size window);

  Size window;
  Size frame;
  Rect area;  ///< In the window's pixels. It may stick out.

  friend bool operator==(const CanvasLayout&, const CanvasLayout&) = default;

  double scale_x() const { return static_cast<double>(area.width) / frame.width; }
  double scale_y() const { return static_cast<double>(area.height) / frame.height; }
  Point to_window(Point position) const;
  /// Over the bars the result is outside the frame.
  Point to_frame(Point position) const;
};

/// Copies `part` of a canvas to its place in a window, made opaque. Returns the pixels written.
Rect enlarge(std::span<const std::uint32_t> canvas, Size canvas_size, const Rect& part,
             const PixelBuffer& window);

/// What a window of this size shows of a picture.
Image as_shown(const Image& picture, Size window);

/// Renders a frame into the window of the current context, where `place_canvas` says.
void render_between_bars(GlRenderer& renderer, const Frame& frame, Size window);

/// The base of the presenters that use the CPU back end. By itself it shows nothing.
class CpuPresenter : public Presenter {
 public:
  explicit CpuPresenter(int threads) : renderer_({.threads = threads}) {}

  void present(const Frame& frame) override { render_to_buffer(frame); }
  Image capture(const Frame& frame) override { return renderer_.render(frame); }
  void forget_picture() override { last_target_ = {}; }
  Backend backend() const override { return Backend::cpu; }
  RenderStats stats() const override { return renderer_.stats(); }

 protected:
  // Each repaints only what changed if it had the last frame too, and returns what it repainted.
  std::span<const Rect> render_to_buffer(const Frame& frame);
  std::span<const Rect> render_to(const Frame& frame, PixelBuffer target);

  std::span<const std::uint32_t> buffer() const { return buffer_; }

 private:
  CpuRenderer renderer_;
  std::vector<std::uint32_t> buffer_;
  PixelBuffer last_target_;
};

}  // namespace calque::detail
