#pragma once

#include <algorithm>
#include <calque/geometry.hpp>
#include <cstdint>
#include <vector>

#include "reference/blending.hpp"

namespace calque::test {

inline Channels split(std::uint32_t word) {
  return {static_cast<int>(word & 255), static_cast<int>(word >> 8 & 255),
          static_cast<int>(word >> 16 & 255), static_cast<int>(word >> 24)};
}

inline Channels times(const Channels& a, const Channels& b) {
  return {times(a[0], b[0]), times(a[1], b[1]), times(a[2], b[2]), times(a[3], b[3])};
}
inline Channels times(const Channels& a, int b) { return times(a, {b, b, b, b}); }

inline Channels premultiplied(const Channels& straight) {
  return times({straight[0], straight[1], straight[2], 255}, straight[3]);
}
inline Channels over(const Channels& top, const Channels& bottom) {
  return blend_reference(Blend::normal, top, bottom);
}

/// The reference renderer's image.
struct Picture {
  Size size;
  std::vector<Channels> pixels;

  /// Each pixel is `color_at(x, y)`.
  template <class ColorAt>
  static Picture of(Size size, ColorAt color_at) {
    Picture picture{size, {}};
    picture.pixels.reserve(picture.index(0, size.height));
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) picture.pixels.push_back(color_at(x, y));
    }
    return picture;
  }

  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y * size.width + x); }
  /// Beyond an edge, that edge repeats.
  const Channels& nearest(int x, int y) const {
    return pixels[index(std::clamp(x, 0, size.width - 1), std::clamp(y, 0, size.height - 1))];
  }
  /// Beyond an edge it is transparent.
  Channels at(int x, int y) const {
    return x >= 0 && y >= 0 && x < size.width && y < size.height ? pixels[index(x, y)] : Channels{};
  }
};

}  // namespace calque::test
