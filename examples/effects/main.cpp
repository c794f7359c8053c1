// A gallery of effects, shapes and lights. The left and right arrows turn its pages, and each page
// has a file of its own.
#include <calque/calque.hpp>
#include <iostream>

#include "gallery.hpp"

using namespace calque;

namespace {

void paint_page(Frame& frame, const gallery::Page& page) {
  frame.clear({33, 24, 44});
  frame.draw_text("←  " + page.title + "  →", {320, 1},
                  {.color = gallery::gold, .align = TextAlign::center});
  for (int i = 0; const gallery::Exhibit& exhibit : page.exhibits) {
    Frame picture({gallery::area.width.round(), gallery::area.height.round()});
    picture.set_time(frame.time());
    exhibit.paint(picture);

    const Box box = gallery::area.moved({7 + i % 4 * 158, 16 + i / 4 * 115});
    frame.fill_rect(box, {69, 73, 100});
    frame.draw(picture, box);
    frame.draw_text(exhibit.name, {box.center().x, box.bottom()}, {.align = TextAlign::center});
    ++i;
  }
}

}  // namespace

int main() try {
  Gui gui({.title = "Effects", .canvas = {640, 360}, .text_input = false});
  const auto assets = program_folder() / "assets/effects";
  const gallery::Art art{load_image(assets / "yard.png"), load_image(assets / "hero.png"),
                         load_image(assets / "floor.png"), load_image(assets / "diamonds.png")};
  const std::vector pages{gallery::picture_effects(art), gallery::frame_effects(art),
                          gallery::shapes(art), gallery::lights(art)};
  std::size_t shown = 0;

  const auto update = [&](const Tick&) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    if (gui.input().pressed("right")) shown = (shown + 1) % pages.size();
    if (gui.input().pressed("left")) shown = (shown + pages.size() - 1) % pages.size();
  };
  run(gui, {}, update, [&](Frame& frame, double) { paint_page(frame, pages[shown]); });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
