#pragma once

#include <calque/animation.hpp>
#include <span>

#include "codec/aseprite/blend.hpp"
#include "codec/decoders.hpp"

namespace calque::detail::sheets {

/// A frame, or one layer of it, as a packer stored it in a sheet's picture.
struct PackedFrame {
  Image picture;
  Rect area;             ///< In the picture, and inside it.
  bool rotated = false;  ///< It is stored a quarter turn clockwise.
  Size canvas;           ///< The frame's size before its empty edges were trimmed.
  GridPoint offset;      ///< Where on the canvas what is left belongs.
  double seconds = 0.1;
  aseprite::BlendMode blend = aseprite::BlendMode::normal;
};

/// Makes poses that are upright and have their full canvas, so that all the frames of a sprite fill
/// its box alike. It holds the pictures that it reads and makes to `max_pixels` together.
class FrameUnpacker {
 public:
  explicit FrameUnpacker(const ImageFile& file) : file_(file) {}

  /// Counts an image of this size, and throws if that is past the limit.
  void count_pixels(Size size);
  /// Stacks the layers of one frame, from the bottom up. There is at least one.
  Pose unpack(std::span<const PackedFrame> layers);

 private:
  const ImageFile& file_;
  std::int64_t pixels_ = 0;
};

}  // namespace calque::detail::sheets
