// Lays out any bytes as text, then asks for its boxes and paints it. Nothing may throw.
//
// The first three bytes choose the font, the options and the wrap width. The byte 0x1F starts a new
// span, whose style is the byte after it. An input that is a BMFont is loaded instead, which may
// throw an Error, and a sample is written in it.
#include <calque/bitmap_font.hpp>
#include <calque/error.hpp>
#include <calque/log.hpp>
#include <calque/text.hpp>
#include <cstdlib>

#include "platform/files.hpp"
#include "text/bmfont_file.hpp"

namespace {

using namespace calque;

constexpr std::size_t header_bytes = 3;
constexpr char span_mark = 0x1F;

void require(bool holds) {
  if (!holds) std::abort();
}

bool bit(unsigned byte, int index) { return (byte >> index & 1) != 0; }

const Font& font_number(unsigned number) {
  static const Font fonts[] = {
      Font({.system_fallback = false}),
      Font(),
      find_font("DejaVu Sans", {.size = 13}),
      find_font("DejaVu Serif", {.size = 9, .crisp = true, .kerning = false}),
      load_font(FUZZ_COLOR_FONT).with_fallback(Font({.size = 20})),
  };
  return fonts[number % std::size(fonts)];
}

TextOptions options_from(std::span<const std::uint8_t, header_bytes> header) {
  const unsigned flags = header[1];
  return {.font = font_number(header[0]),
          .outline = {0, 0, 0, static_cast<std::uint8_t>(flags & 0x80)},
          .wrap_width = header[2],
          .align = static_cast<TextAlign>(flags & 3),
          .vertical_align = static_cast<VerticalAlign>((flags >> 2 & 3) % 3),
          .line_spacing = bit(flags, 4) ? 0.3 : 1,
          .underline = bit(flags, 5),
          .strikeout = bit(flags, 6)};
}

Text::Span span_with_style(std::uint8_t style) {
  static const Image icon = Image::from_premultiplied({1, 1}, {0xFF336699});
  Text::Span span{.bold = bit(style, 0), .italic = bit(style, 1), .underline = bit(style, 2)};
  if (bit(style, 3)) span.color = Color{style, 0, 255};
  if (bit(style, 7)) span.weight = 300;
  if (bit(style, 4)) span.font = font_number(style);
  if (bit(style, 5)) span.image = icon;
  span.image_size = {style >> 6, style & 0x1F};
  return span;
}

std::vector<Text::Span> spans_from(std::span<const std::uint8_t> bytes) {
  std::vector<Text::Span> spans(1);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == span_mark && i + 1 < bytes.size()) {
      spans.push_back(span_with_style(bytes[++i]));
    } else {
      spans.back().text += static_cast<char>(bytes[i]);
    }
  }
  return spans;
}

void examine(const Text& text, int span_count) {
  const int stride = 1 + text.length() / 32;
  for (int i = 0; i < text.length(); i += stride) {
    const Box box = text.character_box(i).to_box();
    require(box.width >= 0 && text.span_of(i) < span_count);
    require(text.character_at(box.center()).has_value() || box.width == 0 || box.height == 0);
    text.caret(text.caret_at(box.center()));
  }
  text.first(text.length() / 2).shifted({{1, -2}, {-3, 0}}).to_image({-12, -8, 32, 24});
}

void write_in_bmfont(std::span<const std::uint8_t> bytes) {
  static const std::vector<std::uint8_t> page = detail::read_file(FUZZ_SHEET);
  Font font;
  try {
    font = load_bmfont(bytes, "a.fnt", [](const std::string&) { return page; },
                       {.system_fallback = false});
  } catch (const Error&) {
    return;
  }
  examine(Text::from_spans({{"AB A?\n"}, {.text = "BA\u00E9", .bold = true}},
                           {.font = font, .wrap_width = 20}),
          2);
}

}  // namespace

/// Fontconfig keeps some pointers as offsets, so while its configuration lives, LeakSanitizer takes
/// that memory for lost. The tests look for leaks at their exit, when it has been freed.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig"; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  set_log_hook([](std::string_view) {});
  const std::span input(data, size);
  if (detail::is_bmfont(input)) {
    write_in_bmfont(input);
  } else if (size >= header_bytes) {
    const std::vector<Text::Span> spans = spans_from(input.subspan(header_bytes));
    const TextOptions options = options_from(input.first<header_bytes>());
    examine(spans.size() == 1 ? Text(spans[0].text, options) : Text::from_spans(spans, options),
            static_cast<int>(spans.size()));
  }
  return 0;
}
