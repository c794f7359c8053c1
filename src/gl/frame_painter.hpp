#pragma once

#include "gl/batcher.hpp"
#include "gl/sprite_buffers.hpp"
#include "gl/tile_painter.hpp"
#include "plan/sorter.hpp"

namespace calque::detail::gl {

/// Turns the draws of a Frame into calls. Large layers get those of their own fast paths, and all
/// else goes through the Batcher.
class FramePainter {
 public:
  FramePainter(Context& gl, Atlas& atlas, CallList& calls, Plan& plan)
      : gl_(gl), atlas_(atlas), calls_(calls), plan_(plan) {}

  void paint(const FrameData& frame, const View& view);
  /// Paints what has changed of an inner Frame, and stores that in the atlas.
  void paint(const PaintPass& pass);

  /// To be called before the calls are submitted.
  void upload() { batcher_.upload(); }
  /// Forgets what has not been uploaded.
  void clear() { batcher_.clear(); }
  /// Frees what it keeps of layers that are gone or long unused.
  void free_unused();

 private:
  /// Paints at least the first of `draws`, and returns how many.
  std::size_t paint_next(std::span<const Draw> draws, Micros time);

  Context& gl_;
  Atlas& atlas_;
  CallList& calls_;
  Plan& plan_;
  Batcher batcher_{gl_, atlas_, calls_};
  SpriteBuffers sprites_{gl_, atlas_};
  TilePainter tiles_{gl_, atlas_, calls_};
  Sorter sorter_;
};

}  // namespace calque::detail::gl
