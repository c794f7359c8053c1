#pragma once

#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace calque {

namespace detail {
struct ImageData;
}

/// Pixels that never change, at most 65535 a side. Cheap to copy, and safe to share between
/// threads. They come from a file, from memory or from a renderer.
///
///     const Image logo = load_image("logo.png");
///     frame.draw_image(logo, {16, 16});
class Image {
 public:
  /// An image with no pixels, which draws nothing.
  Image() = default;

  /// From rows of R, G, B, A bytes with straight alpha, top row first.
  static Image from_rgba(Size size, std::span<const std::uint8_t> bytes);
  /// From rows of premultiplied 0xAARRGGBB words, as renderers write them.
  static Image from_premultiplied(Size size, std::vector<std::uint32_t> words);

  Size size() const;
  int width() const { return size().width; }
  int height() const { return size().height; }
  bool empty() const { return !data_; }

  /// One pixel. A fully transparent one reads as {0, 0, 0, 0}.
  Color pixel(int x, int y) const;
  /// Every pixel, in the form that `from_rgba` takes.
  std::vector<std::uint8_t> to_rgba() const;
  /// Every pixel, in the form that `from_premultiplied` takes. Valid while a copy of this lives.
  std::span<const std::uint32_t> premultiplied() const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::ImageData> data_;
};

}  // namespace calque
