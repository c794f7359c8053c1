#pragma once

#include <calque/cpu_renderer.hpp>
#include <calque/gl_renderer.hpp>
#include <calque/world.hpp>
#include <optional>

#include "commands.hpp"
#include "outlines.hpp"

namespace calque::command {

/// The part of the world that a picture shows, and how large.
struct Canvas {
  Box area;
  double scale_x = 1;
  double scale_y = 1;
  Size size;
};

/// Draws any rows of a picture that may be far too large to hold.
class Picture {
 public:
  Picture(const std::vector<Level>& levels, const Canvas& canvas, const RenderArguments& arguments);

  void draw(const Rect& strip, std::span<std::uint32_t> words, double time);

 private:
  Frame frame_of(const Rect& block, double time);
  Frame zoomed_frame(const Rect& pixels, double time) const;
  void render(const Frame& frame, const PixelBuffer& target);

  const std::vector<Level>& levels_;
  Canvas canvas_;
  /// A camera has one zoom for both axes. Where the scales differ from it, a second pass stretches.
  double zoom_;
  Filter filter_;
  bool anti_aliased_;
  Outlines outlines_;
  std::optional<CpuRenderer> cpu_;
  std::optional<GlRenderer> gl_;
};

}  // namespace calque::command
