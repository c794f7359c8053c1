#pragma once

#include <calque/image.hpp>
#include <cstdint>
#include <vector>

#include "core/access.hpp"
#include "core/pixel.hpp"

namespace calque::detail {

inline constexpr int max_image_side = 65535;

struct ImageData : Counted {
  Size size;
  /// Never used for another image, so caches may keep it after this one is gone.
  std::uint64_t serial = 0;
  std::vector<Pixel> pixels;
  /// The colours as given, kept only where premultiplying loses some of their precision.
  std::vector<Color> straight;

  /// Whether a renderer paints it from a Frame. It gets a new serial whenever its picture changes,
  /// and on OpenGL `pixels` stays empty.
  bool offscreen = false;
  bool known_opaque = false;

  const Pixel* row(int y) const { return pixels.data() + std::ptrdiff_t{y} * size.width; }
};

/// Null for an empty image.
inline const ImageData* data_of(const Image& image) { return Access::data(image).get(); }

std::uint64_t new_image_serial();

/// Throws unless an image can have this size.
std::size_t checked_pixel_count(Size size);

/// `source`, or the whole image when that is empty. Throws if it leaves the image.
Rect checked_source(const Image& image, const Rect& source);

/// One opaque white pixel: shapes are this, stretched and tinted.
const Image& white_pixel();

}  // namespace calque::detail
