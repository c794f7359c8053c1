#pragma once

#include <calque/geometry.hpp>
#include <vector>

#include "core/pixel.hpp"

namespace calque::detail {

constexpr Pixel white_with_alpha(std::uint32_t alpha) { return alpha * 0x01010101U; }

constexpr Pixel drawn_over(Pixel above, Pixel below) {
  return above + modulate(below, white_with_alpha(255 - alpha_of(above)));
}

/// Pixels that are being worked on. Those of a plain glyph are white, for a tint to colour.
struct GlyphBitmap {
  Rect area;  ///< Where it lies; for a glyph, from the pen on the baseline.
  std::vector<Pixel> pixels;

  explicit GlyphBitmap(const Rect& where);

  /// In the coordinates of `area`.
  Pixel& at(int x, int y) { return pixels[index(x, y)]; }
  Pixel at(int x, int y) const { return pixels[index(x, y)]; }

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::int64_t{y - area.y} * area.width + (x - area.x));
  }
};

/// Each new pixel is the mean of those it covers, so whole factors keep edges sharp.
GlyphBitmap scaled(const GlyphBitmap& source, double factor);

/// The silhouette in white, grown by these many pixels on each side.
GlyphBitmap widened(const GlyphBitmap& source, int left, int right, int up_and_down);

}  // namespace calque::detail
