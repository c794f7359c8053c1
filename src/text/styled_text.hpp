#pragma once

#include <calque/animation.hpp>
#include <calque/text.hpp>
#include <string>
#include <vector>

#include "text/font_data.hpp"

namespace calque::detail {

/// Each byte that is not UTF-8 becomes U+FFFD.
std::u32string decode_utf8(std::string_view utf8);

/// The colours of a span, or of a whole string.
struct TextColors {
  Color letters;
  Color outline;
  Color picture;
};

TextColors colors_of(const TextOptions& options);
TextColors colors_of(const Text::Span& span, const TextOptions& options);

/// How some characters are drawn, with nothing left to a default.
struct TextStyle {
  Font font;
  TextColors colors;
  bool underline = false;
  bool strikeout = false;
  int span = 0;

  // The style of an inline picture is its own, and its character is U+FFFC.
  Animation picture = {};
  Size picture_size = {};

  bool has_picture() const { return picture_size.width > 0; }
  const FaceMetrics& metrics() const { return data_of(font).metrics(); }
  /// From the baseline. A picture is centred on its font's line.
  int picture_top() const;
};

/// What layout starts from: the characters of a string or of spans, each with its style. Making
/// one checks what the caller gave.
class StyledText {
 public:
  StyledText(std::string_view utf8, const TextOptions& options);
  /// The caller holds `faces_mutex()`.
  StyledText(const std::vector<Text::Span>& spans, const TextOptions& options);

  std::u32string_view characters() const { return characters_; }
  /// Past the last character, its style continues.
  const TextStyle& style_at(std::size_t index) const;

 private:
  void append(std::u32string_view characters, TextStyle style);

  std::u32string characters_;
  std::vector<TextStyle> styles_;  ///< The first is that of the options.
  std::vector<std::uint32_t> style_indices_;
};

}  // namespace calque::detail
