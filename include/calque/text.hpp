#pragma once

#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/font.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace calque {

namespace detail {
struct TextData;
}

/// Which part of each line lies at the text's position.
enum class TextAlign {
  left,
  center,
  right,
  justify,  ///< As `left`, with the spaces of wrapped lines widened to fill `wrap_width`.
};

/// Which part of the block of lines lies at the text's position.
enum class VerticalAlign { top, center, bottom };

struct TextOptions {
  Font font = {};
  Color color = {255, 255, 255};
  Color outline = {0, 0, 0, 0};  ///< A thin rim around the glyphs, for busy backgrounds.
  int wrap_width = 0;            ///< In pixels. With 0, lines end only where the text says so.
  TextAlign align = TextAlign::left;
  VerticalAlign vertical_align = VerticalAlign::top;
  double line_spacing = 1;  ///< Times the font's line height.
  bool underline = false;
  bool strikeout = false;
};

/// UTF-8 that has been laid out in lines, ready for `Frame::draw`. Keep one to measure it, to type
/// it out, or to find what the pointer is on:
///
///   const Text speech = Text::from_spans(
///       {{.text = name, .color = gold}, {.text = ", press "}, {.image = button}},
///       {.wrap_width = 120});
///   frame.draw(speech.first(letters_typed), {28, 28});
///
/// A character here is one Unicode code point, counted from 0, and positions are in pixels from the
/// point at which the text is drawn. Immutable, cheap to copy, and safe to share between threads.
class Text {
 public:
  /// A piece of text with a style of its own. What is not set here comes from the `TextOptions`.
  struct Span {
    std::string text = {};  ///< UTF-8, shown as it is: nothing in it is markup.
    std::optional<Color> color = {};
    std::optional<Font> font = {};
    bool bold = false;
    bool italic = false;
    int weight = 0;  ///< As in `FontOptions`: from 1 to 1000, or 0 for that of the span's font.
    bool underline = false;
    bool strikeout = false;
    std::optional<Color> outline = {};
    /// A picture that stands before `text`, and counts as one character. Only `color` tints it.
    Image image = {};
    Rect source = {};      ///< The pixels of `image` to show. Empty means all of them.
    Size image_size = {};  ///< As drawn. Empty means the size of `source`.
  };

  /// No characters.
  Text() : Text("") {}
  /// Bytes that are not UTF-8 show as U+FFFD.
  explicit Text(std::string_view utf8, const TextOptions& options = {});
  /// Spans that run on and wrap as one text. Recent layouts are kept, so this is cheap to call
  /// every frame.
  static Text from_spans(const std::vector<Span>& spans, const TextOptions& options = {});

  /// The box of its lines. Ink may reach a little outside.
  Rect bounds() const;
  int line_count() const;
  /// In characters.
  int length() const;

  /// The room that a character takes, as high as its line. A letter and its accents share one box,
  /// and a line break's has no width.
  Rect character_box(int index) const;
  /// The character whose box holds the point, if any.
  std::optional<int> character_at(Point point) const;
  /// Which of the spans a character came from. 0 in a text that was made from a string.
  int span_of(int index) const;
  /// Where a caret stands before a character, or after the last one for `length()`. It has no
  /// width.
  Rect caret(int index) const;
  /// The index for `caret` that is nearest to the point.
  int caret_at(Point point) const;

  /// The same layout with only the first `count` characters showing, to type dialogue out.
  Text first(int count) const;
  /// The same layout with each character's ink moved by its offset, rounded to whole pixels, for
  /// letters that wobble. Characters past the last offset stay, and so do all boxes.
  Text shifted(const std::vector<Point>& offsets) const;
  /// Paints an area on a transparent image, for a sprite or a tile.
  Image to_image(const Rect& area) const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::TextData> data_;
};

}  // namespace calque
