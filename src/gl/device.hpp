#pragma once

#include <string>

#include "gl/quad_stream.hpp"
#include "gl/sprite_buffers.hpp"
#include "gl/tile_drawer.hpp"
#include "plan/sorter.hpp"

namespace calque::detail::gl {

/// Everything that a renderer keeps in one context. It is made anew when that context is lost.
class Device {
 public:
  /// In the current context.
  explicit Device(const GlOptions& options);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  Context& context() { return gl_; }
  /// Whether the current context is still the one that this was made in.
  bool in_own_context() const;

  Image render(const FrameData& frame);
  void render(const FrameData& frame, const GlTarget& target);

 private:
  void begin_frame();
  void end_frame();
  void bind_target(const GlTarget& target) const;

  void paint(const FrameData& frame, const View& view);
  /// Paints the frame on the surface, a piece at a time, and calls `use(piece)` after each.
  template <class Use>
  void paint_pieces(const FrameData& frame, Use use);
  /// Draws at least the first of `draws`, and returns how many.
  std::size_t draw_next(std::span<const Draw> draws, Micros time);

  Context gl_;
  std::string signature_;
  Object signed_shader_;
  Atlas atlas_{gl_};
  Painter painter_{gl_, atlas_};
  Surface surface_{gl_};
  QuadStream stream_{gl_, atlas_, painter_};
  SpriteBuffers sprites_{gl_, atlas_};
  TileDrawer tiles_{gl_, atlas_, painter_};
  Sorter sorter_;
};

}  // namespace calque::detail::gl
