#pragma once

#include <calque/sprite_layer.hpp>

#include "text/glyph_cache.hpp"
#include "text/text_layout.hpp"

namespace calque::detail {

/// One picture of a text: a glyph, its outline, its part of an underline, or an inline image.
struct Ink {
  /// Which of its span's colours tints it. A colour glyph takes only the alpha of the letters.
  enum class Role : std::uint8_t { letter, color_glyph, outline, picture };

  Animation picture;  ///< One pose, stretched over `area`.
  Rect area;
  Color tint;
  Role role = Role::letter;
  int character = 0;

  void take_tint_from(const TextColors& colors);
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
