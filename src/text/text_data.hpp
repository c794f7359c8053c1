#pragma once

#include <memory>

#include "text/character_boxes.hpp"
#include "text/ink.hpp"

namespace calque::detail {

struct TextData : Counted {
  std::vector<Ink> ink;  ///< In the order of drawing.
  SpriteLayer sprites;   ///< The same, ready for a Frame.
  Rect bounds;
  std::shared_ptr<const CharacterBoxes> boxes;  ///< Shared with the texts that are made from this.
  std::size_t new_glyph_pixels = 0;             ///< Those that were first painted for this text.

  /// About how many bytes it keeps alive.
  std::size_t memory() const;
};

/// `Text::from_spans` without the cache.
Text text_of_spans(const std::vector<Text::Span>& spans, const TextOptions& options);

}  // namespace calque::detail
