#pragma once

#include <optional>

#include "text/text_layout.hpp"

namespace calque::detail {

/// Where each character of a finished text lies, for carets and links.
class CharacterBoxes {
 public:
  CharacterBoxes(const TextLayout& layout, const StyledText& text);

  std::size_t length() const { return characters_.size() - 1; }
  std::size_t line_count() const { return lines_.size(); }
  std::size_t memory() const;

  // These take an index up to and including `length()`.
  Rect box(std::size_t index) const;
  Rect caret(std::size_t index) const;
  int span(std::size_t index) const { return characters_[index].span; }

  std::optional<std::size_t> character_at(Point point) const;
  std::size_t caret_at(Point point) const;

 private:
  struct Character {
    int left = 0;
    int right = 0;
    std::uint32_t line = 0;
    int span = 0;
    bool right_to_left = false;
    bool starts_cluster = true;
    bool has_glyph = false;  ///< False inside a ligature, and for what is not drawn.
  };
  struct Line {
    int top = 0;
    int height = 0;
    TextRange carets;  ///< The indices whose carets a click on this line can choose.
  };

  void measure_glyphs(const TextLine& line);
  void share_boxes(TextRange group, std::u32string_view text);

  std::vector<Character> characters_;  ///< With one more, for the end of the text.
  std::vector<Line> lines_;
};

}  // namespace calque::detail
