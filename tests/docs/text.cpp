#include <calque/calque.hpp>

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

void draw_speech(Frame& frame, double seconds) {
  const Panel panel{.image = load_image("panel.png"), .center = {4, 4, 4, 4}};
  const Text speech("The bowl is cold. It needs three embers.", {.wrap_width = 120});

  const Rect words = speech.bounds();
  frame.draw(panel, {20, 20, words.width + 16, words.height + 16});
  frame.draw(speech.first(static_cast<int>(seconds * 50)), {28, 28});
}

}  // namespace docs::text
