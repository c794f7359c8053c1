#pragma once

#include <calque/sprite_layer.hpp>

#include "text/glyph_cache.hpp"
#include "text/text_layout.hpp"

namespace calque::detail {

/// One picture of a text: a glyph, its outline, its part of an underline, or an inline image.
struct Ink {
  Animation picture;  ///< One pose, stretched over `area`.
  Rect area;
  Color tint;
  int character = 0;
};

/// In the order of drawing, with every outline beneath every glyph.
std::vector<Ink> make_ink(const TextLayout& layout, const StyledText& text, TextGlyphs& glyphs);

/// Forgets the glyphs that cannot show in `area`, and estimates the pixels of those that remain.
std::uint64_t keep_glyphs_near(TextLayout& layout, const StyledText& text, const Rect& area);

/// In a sorted draw they all sort at `sort_y`, and so keep their order.
SpriteLayer sprites_of(const std::vector<Ink>& ink, int sort_y);
/// Throws for an area that cannot be an image.
Image image_of(const std::vector<Ink>& ink, const Rect& area);

}  // namespace calque::detail
