#pragma once

#include "text/bidi.hpp"
#include "text/styled_text.hpp"

namespace calque::detail {

/// Text between two forced line breaks, with the face, script and direction of each character.
/// Its characters count from its own start.
///
/// A cluster is what a reader takes for one character: a letter with its accents, an emoji sequence
/// or a flag. No line break and no caret falls inside one.
class Paragraph {
 public:
  /// Keeps the reference. The caller holds `faces_mutex()` for as long as this lives.
  Paragraph(const StyledText& whole, TextRange range);

  /// As it is shaped: a tab is a space, and what else cannot show is a word joiner.
  std::u32string_view text() const { return text_; }
  bool right_to_left() const { return right_to_left_; }
  bool starts_cluster(std::size_t index) const { return characters_[index].cluster == index; }

  /// The glyphs of one line, from left to right. Each stands for the start of a cluster.
  std::vector<ShapedGlyph> shape(TextRange line) const;

 private:
  struct Character {
    Face* face = nullptr;     ///< Null for an inline picture.
    std::size_t cluster = 0;  ///< Where its cluster starts.
    Script script = any_script;
    BidiLevel level = 0;
  };

  const TextStyle& style_at(std::size_t index) const { return whole_.style_at(offset_ + index); }

  void find_clusters();
  void find_faces();
  void choose_faces(TextRange cluster);
  void find_scripts();
  void find_levels();

  bool continues_run(TextRange run) const;
  void shape_run(TextRange run, TextRange line, std::vector<ShapedGlyph>& glyphs) const;

  const StyledText& whole_;
  std::size_t offset_;
  std::u32string text_;
  std::vector<Character> characters_;
  bool right_to_left_ = false;
};

}  // namespace calque::detail
