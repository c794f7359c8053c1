#pragma once

#include <calque/image.hpp>
#include <map>
#include <memory>
#include <unordered_map>

#include "text/face.hpp"

namespace calque::detail {

/// A font whose glyphs are pictures on sheets: the built-in one, a BMFont, or a grid. Lengths are
/// in the sheets' pixels.
struct BitmapFont {
  struct Glyph {
    std::size_t page = 0;
    Rect source = {};  ///< Inside its page, or empty.
    int left = 0;      ///< From the pen on the baseline.
    int top = 0;
    int advance = 0;
  };

  int size = 1;  ///< The font size at which it is not enlarged.
  int line_height = 1;
  int ascent = 0;
  std::vector<Image> pages = {};
  /// U+FFFD, or else the question mark, stands in for missing characters.
  std::unordered_map<char32_t, Glyph> glyphs = {};
  /// What is added to the left glyph's advance, for a left and a right one.
  std::map<std::pair<char32_t, char32_t>, int> kerning = {};

  /// Sheets often leave out the space and the no-break space, which have no ink.
  void add_missing_spaces(int advance);
};

/// Enlarged by the whole number that brings it nearest to `options.size`. It shapes no more than to
/// kern, to mirror brackets, and to join a letter and its accent where it has that character.
std::shared_ptr<Face> make_bitmap_face(std::shared_ptr<const BitmapFont> font,
                                       const FontOptions& options);

}  // namespace calque::detail
