#pragma once

#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/font.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <string_view>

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

/// UTF-8 laid out as glyph sprites, for `Frame::draw`. Immutable, cheap to copy, and safe to share
/// between threads.
class Text {
 public:
  /// No characters.
  Text() : Text("") {}
  /// Bytes that are not UTF-8 show as U+FFFD.
  explicit Text(std::string_view utf8, const TextOptions& options = {});

  /// The box of its lines in pixels, relative to its position. Ink may reach a little outside.
  Rect bounds() const;
  int line_count() const;
  /// In Unicode code points.
  int length() const;

  /// The same layout with only the first `count` code points showing, to type dialogue out.
  Text first(int count) const;
  /// Paints an area, relative to its position, on a transparent image: for a sprite or a tile.
  Image to_image(const Rect& area) const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::TextData> data_;
};

}  // namespace calque
