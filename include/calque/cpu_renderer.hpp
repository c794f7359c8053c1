#pragma once

#include <calque/frame.hpp>
#include <calque/image.hpp>
#include <calque/render_stats.hpp>
#include <cstdint>
#include <memory>
#include <span>

namespace calque {

struct CpuOptions {
  int threads = 0;  ///< Counting the caller, so 1 starts none. 0 picks for this machine.
};

/// Memory to render into.
struct PixelBuffer {
  std::uint32_t* pixels = nullptr;  ///< Premultiplied 0xAARRGGBB, top row first.
  Size size = {};                   ///< The same as the frame's.
  int stride = 0;                   ///< Pixels from one row to the next. 0 means the width.
  /// How many frames ago this renderer drew what the buffer holds: 1 for the previous frame, 2 with
  /// two buffers that take turns. Only what differs is then repainted. 0 means unknown.
  int age = 0;
};

/// Renders frames with SIMD and threads. It needs no window, and gives the same bytes on every
/// processor and with any thread count. Use one renderer from one thread at a time.
///
///     Frame frame({320, 180});
///     frame.draw(map);
///     save_png(CpuRenderer().render(frame), "map.png");
class CpuRenderer {
 public:
  CpuRenderer() : CpuRenderer(CpuOptions{}) {}
  explicit CpuRenderer(const CpuOptions& options);
  CpuRenderer(CpuRenderer&& other) noexcept;
  CpuRenderer& operator=(CpuRenderer&& other) noexcept;
  ~CpuRenderer();

  /// Into a new image. This does not count towards any buffer's age.
  Image render(const Frame& frame);
  /// Returns the rectangles that it repainted, which stay valid until the next call.
  std::span<const Rect> render(const Frame& frame, const PixelBuffer& target);

  const RenderStats& stats() const;

 private:
  class Impl;
  Impl& impl() const;

  std::unique_ptr<Impl> impl_;
};

}  // namespace calque
