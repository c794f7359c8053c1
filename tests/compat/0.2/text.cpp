// Rich text, character boxes and bitmap fonts, as release 0.2 added them.
#include <calque/bitmap_font.hpp>
#include <calque/calque.hpp>
#include <fstream>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

const Color white{255, 255, 255};
const Color red{255, 0, 0};

Image white_sheet(Size size) {
  const std::vector<std::uint8_t> rgba(static_cast<std::size_t>(4 * size.width * size.height), 255);
  return Image::from_rgba(size, rgba);
}

void spans() {
  const Text::Span name{.text = "<b>",
                        .color = red,
                        .font = Font({.weight = 400}),
                        .bold = true,
                        .italic = true,
                        .weight = 800,
                        .underline = true,
                        .strikeout = true,
                        .outline = white};
  const Text::Span icon{
      .color = red, .image = white_sheet({4, 4}), .source = {1, 1, 2, 2}, .image_size = {6, 6}};
  const Text text = Text::from_spans({icon, {"a "}, name}, {.wrap_width = 200});
  check(text.length() == 6 && text.line_count() == 1);
  check(text.span_of(0) == 0 && text.span_of(2) == 1 && text.span_of(3) == 2);
  check(text.character_box(0) == Rect{0, 0, 6, 12});
  check(text.first(1).to_image(text.bounds()).pixel(3, 6) == red);
  check(Text::from_spans({}).length() == 0);
}

void characters() {
  const Text text("aa\na");
  check(text.character_at({6, 1}) == 1 && !text.character_at({-1, 1}));
  check(text.caret(4) == Rect{5, 12, 0, 12} && text.caret_at({99, 99}) == 4);
  check(Text(".").shifted({{3, -2}}).to_image({0, 0, 8, 12}).pixel(3, 7) == white);
}

void bitmap_fonts() {
  const FontGrid grid{.cell = {3, 4},
                      .characters = "AB",
                      .margin = 1,
                      .spacing = 1,
                      .ascent = 3,
                      .proportional = false};
  const Font cells = grid_font(white_sheet({8, 5}), grid, {.size = 8});
  check(cells.ascent() == 6 && Text("BA", {.font = cells}).bounds() == Rect{0, 0, 12, 8});

  const std::string file =
      "info size=4\ncommon lineHeight=5 base=4\npage id=0 file=\"page.png\"\n"
      "char id=65 x=0 y=0 width=3 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\n";
  std::ofstream("letters.fnt") << file;
  save_png(white_sheet({4, 4}), "page.png");
  const ReadFontPage read_page = [](const std::string& page) {
    std::ifstream in(page, std::ios::binary);
    return std::vector<std::uint8_t>(std::istreambuf_iterator<char>(in), {});
  };
  const std::vector<std::uint8_t> bytes(file.begin(), file.end());
  for (const Font& font : {load_bmfont("letters.fnt"), load_font("letters.fnt"),
                           load_bmfont(bytes, "letters.fnt", read_page, {.crisp = true})}) {
    check(Text("AA", {.font = font}).bounds() == Rect{0, 0, 8, 5});
  }
}

}  // namespace

int main() {
  spans();
  characters();
  bitmap_fonts();
}
