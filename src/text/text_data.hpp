#pragma once

#include <functional>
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
  bool can_be_recolored = true;

  /// About how many bytes it keeps alive.
  std::size_t memory() const;
};

/// `Text::from_spans` without the cache.
Text text_of_spans(const std::vector<Text::Span>& spans, const TextOptions& options);

/// The same layout and glyphs with other tints. It must be one that `can_be_recolored`, and no span
/// may gain or lose its outline.
Text recolored(Text text, const std::function<TextColors(int span)>& colors_of_span);

}  // namespace calque::detail
