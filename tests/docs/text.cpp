#include <calque/bitmap_font.hpp>
#include <calque/calque.hpp>
#include <cmath>

namespace docs::text {

using namespace calque;

void draw_labels(Frame& frame) {
  frame.draw_text("Score: 120", {6, 4});

  const Font font = find_font("DejaVu Sans", {.size = 24});
  frame.draw_text("Façade アクティブレンダリング سلام", {320, 40},
                  {.font = font, .color = {255, 220, 120}, .align = TextAlign::center});
}

Font fonts_of_my_own() {
  const FontOptions options{.size = 16, .crisp = true, .system_fallback = false};
  return load_font("latin.ttf", options).with_fallback(load_font("kana.ttf", options));
}

Font bitmap_fonts() {
  const Font title = load_bmfont("title.fnt");
  const Font digits =
      grid_font(load_image("digits.png"), {.cell = {8, 12}, .characters = "0123456789"});
  return digits.with_fallback(title);
}

void draw_speech(Frame& frame, double seconds) {
  const Panel panel{.image = load_image("panel.png"), .center = {4, 4, 4, 4}};
  const Text speech("The bowl is cold. It needs three embers.", {.wrap_width = 120});

  const Rect words = speech.bounds();
  frame.draw(panel, {20, 20, words.width + 16, words.height + 16});
  frame.draw(speech.first(static_cast<int>(seconds * 50)), {28, 28});
}

Text hint_for(const std::string& player_name, const Image& buttons) {
  const Color gold{255, 210, 90};
  const std::vector<Text::Span> spans = {
      {.text = player_name, .color = gold},
      {.text = ", press "},
      {.image = buttons, .source = {0, 0, 9, 9}},
      {.text = " to water the "},
      {.text = "turnips", .bold = true, .underline = true},
  };
  return Text::from_spans(spans, {.wrap_width = 120});
}

bool is_on_link(const Text& hint, Point position, Point pointer) {
  const std::optional<int> character = hint.character_at(pointer - position);
  const bool on_turnips = character && hint.span_of(*character) == 4;
  return on_turnips;
}

void draw_caret(Frame& frame, const Text& field, Point position, Point pointer) {
  const Rect caret = field.caret(field.caret_at(pointer - position));
  frame.fill_rect({position.x + caret.x, position.y + caret.y, 1, caret.height}, {255, 255, 255});
}

void draw_wobbling(Frame& frame, const Text& shout, double seconds) {
  std::vector<Point> offsets;
  offsets.reserve(static_cast<std::size_t>(shout.length()));
  for (int i = 0; i < shout.length(); ++i) offsets.push_back({0, 2 * std::sin(8 * seconds + i)});
  frame.draw(shout.shifted(offsets), {40, 60});
}

}  // namespace docs::text
