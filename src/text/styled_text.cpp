#include "text/styled_text.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "core/rects.hpp"
#include "text/unicode.hpp"

namespace calque::detail {

namespace {

constexpr std::uint64_t max_text_bytes = 1 << 20;

void require_valid_text(std::uint64_t bytes, const TextOptions& options) {
  if (bytes > max_text_bytes) {
    fail(ErrorCode::limit, "a text of {} bytes is over the limit of {}", bytes, max_text_bytes);
  }
  if (options.wrap_width < 0) {
    fail(ErrorCode::invalid_argument, "a text's wrap width {} is negative", options.wrap_width);
  }
  if (!(options.line_spacing >= 0 && options.line_spacing <= 100)) {
    fail(ErrorCode::out_of_range, "a text's line spacing {} is not from 0 to 100",
         options.line_spacing);
  }
}

TextStyle style_of(const TextOptions& options) {
  return {options.font, colors_of(options), options.underline, options.strikeout};
}

TextStyle style_of(const Text::Span& span, int index, const TextOptions& options) {
  return {emphasized(span.font.value_or(options.font), {span.bold, span.italic, span.weight}),
          colors_of(span, options), span.underline || options.underline,
          span.strikeout || options.strikeout, index};
}

TextStyle with_picture(TextStyle style, const Text::Span& span) {
  const Size size = span.image_size;
  if (std::min(size.width, size.height) < 0 || std::max(size.width, size.height) > max_image_side) {
    fail(ErrorCode::out_of_range, "span {}: a picture cannot be drawn {} x {} pixels large",
         style.span, size.width, size.height);
  }
  const Rect source = checked_source(span.image, span.source);
  style.picture = Animation({{span.image, source}});
  style.picture_size = whole(size).empty() ? source.size() : size;
  return style;
}

}  // namespace

std::u32string decode_utf8(std::string_view utf8) {
  std::u32string text;
  text.reserve(utf8.size());
  while (!utf8.empty()) text.push_back(take_character(utf8).value_or(replacement_character));
  return text;
}

TextColors colors_of(const TextOptions& options) {
  return {options.color, options.outline, {255, 255, 255, options.color.a}};
}

TextColors colors_of(const Text::Span& span, const TextOptions& options) {
  const TextColors usual = colors_of(options);
  return {span.color.value_or(usual.letters), span.outline.value_or(usual.outline),
          span.color.value_or(usual.picture)};
}

int TextStyle::picture_top() const {
  return static_cast<int>(floor_div(metrics().line_height - picture_size.height, 2)) -
         metrics().ascent;
}

StyledText::StyledText(std::string_view utf8, const TextOptions& options)
    : styles_{style_of(options)} {
  require_valid_text(utf8.size(), options);
  characters_ = decode_utf8(utf8);
}

StyledText::StyledText(const std::vector<Text::Span>& spans, const TextOptions& options)
    : styles_{style_of(options)} {
  std::uint64_t bytes = 0;
  for (const Text::Span& span : spans) bytes += span.text.size() + (span.image.empty() ? 0 : 1);
  require_valid_text(bytes, options);

  for (int index = 0; const Text::Span& span : spans) {
    TextStyle style = style_of(span, index++, options);
    if (!span.image.empty()) append({&object_replacement, 1}, with_picture(style, span));
    if (!span.text.empty()) append(decode_utf8(span.text), std::move(style));
  }
}

const TextStyle& StyledText::style_at(std::size_t index) const {
  if (style_indices_.empty()) return styles_.front();
  return styles_[style_indices_[std::min(index, style_indices_.size() - 1)]];
}

void StyledText::append(std::u32string_view characters, TextStyle style) {
  characters_ += characters;
  style_indices_.resize(characters_.size(), static_cast<std::uint32_t>(styles_.size()));
  styles_.push_back(std::move(style));
}

}  // namespace calque::detail
