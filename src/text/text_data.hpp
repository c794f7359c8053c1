#pragma once

#include <calque/sprite_layer.hpp>
#include <calque/text.hpp>
#include <vector>

namespace calque::detail {

/// One piece of ink: a glyph, its rim, or its part of an underline.
struct Ink {
  Animation picture;
  Rect area;
  Color color;
  int character = 0;
};

struct TextData : Counted {
  std::vector<Ink> ink;  ///< In the order of drawing.
  SpriteLayer sprites;   ///< The same, ready for a Frame.
  Rect bounds;
  int line_count = 0;
  int length = 0;
};

}  // namespace calque::detail
