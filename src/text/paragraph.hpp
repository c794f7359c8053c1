#pragma once

#include <fribidi.h>

#include <string_view>
#include <vector>

#include "text/font_data.hpp"

namespace calque::detail {

/// The characters from `begin` up to `end`.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct ShapedGlyph {
  Face* face = nullptr;
  unsigned index = 0;
  std::size_t character = 0;  ///< The first of those that it stands for.
  Fine advance = 0;
  Fine x = 0;  ///< From the pen.
  Fine y = 0;
};

/// Text between two forced line breaks, with the face, script and direction of each character.
class Paragraph {
 public:
  /// Keeps the view.
  Paragraph(std::u32string_view text, const FontData& font);

  std::u32string_view text() const { return text_; }
  /// The glyphs of one line, from left to right.
  std::vector<ShapedGlyph> shape(Stretch line) const;

 private:
  /// Neighbours that agree in all of this are shaped together.
  struct Style {
    Face* face = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    FriBidiLevel level = 0;  ///< Odd levels run from right to left.

    friend bool operator==(const Style&, const Style&) = default;
  };

  void find_faces(const FontData& font);
  void find_scripts();
  void find_levels();
  std::vector<Stretch> runs_from_left(Stretch line) const;

  std::u32string_view text_;
  std::vector<Style> styles_;
};

}  // namespace calque::detail
