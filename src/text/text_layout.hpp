#pragma once

#include <algorithm>

#include "core/rects.hpp"
#include "text/styled_text.hpp"

namespace calque::detail {

/// A text is cut off at this many pixels each way, which keeps its sprites within their range.
inline constexpr int max_text_side = 1 << 22;

constexpr int clamp_to_text_side(std::int64_t pixels) {
  return static_cast<int>(std::clamp<std::int64_t>(pixels, -max_text_side, max_text_side));
}

constexpr int nearest_pixel(Subpixels length) {
  return clamp_to_text_side(floor_div(length + subpixels_per_pixel / 2, subpixels_per_pixel));
}

struct TextLine {
  /// Up to the next line's first, so with the spaces and the line break that end this one.
  TextRange characters;
  std::size_t shown_end = 0;        ///< Where those spaces or that line break begin.
  std::vector<ShapedGlyph> glyphs;  ///< From left to right.
  Subpixels width = 0;
  bool right_to_left = false;  ///< The direction of its paragraph.
  Rect box;                    ///< Of no height where the text was cut off.
  int baseline = 0;
};

/// Where each glyph of a text goes. No glyph has been painted yet.
struct TextLayout {
  std::vector<TextLine> lines;  ///< At least one.
  std::vector<bool> starts_cluster;
  Rect bounds;
};

/// Breaks, shapes, justifies and aligns, in time linear in the text's length. The glyphs point to
/// faces that the text's fonts own. The caller holds `faces_mutex()`.
TextLayout lay_out(const StyledText& text, const TextOptions& options);

}  // namespace calque::detail
