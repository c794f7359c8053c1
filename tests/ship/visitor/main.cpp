// Does what differs most between platforms: a loop of its own, exceptions, a font file, saved
// files.
#include <calque/calque.hpp>
#include <fstream>
#include <iostream>

using namespace calque;

namespace {

int count_visit(const std::filesystem::path& file) {
  int visits = 0;
  std::ifstream(file) >> visits;
  std::ofstream(file) << ++visits << '\n';
  return visits;
}

}  // namespace

int main() {
  const auto assets = program_folder() / "assets";
  try {
    load_map(assets / "no such map.tmx");
  } catch (const Error&) {
    std::cout << "caught\n";
  }
  const int beside = count_visit(program_folder() / "visits.txt");
  const int among = count_visit(assets / u8"r\u00e9cord #1.txt");
  std::cout << "visits " << beside << ' ' << among << std::endl;

  Gui gui({.title = "Visitor", .size = {480, 270}});
  const Map map = load_map(assets / "meadow.tmx");
  const Font font = load_font(assets / "DejaVuSans.ttf", {.size = 21, .system_fallback = false});
  int x = 8;
  while (!gui.closing_requested()) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    if (gui.keyboard().pressed(Key::t)) load_image(assets / "<b>absent.png");
    if (gui.keyboard().pressed(Key::right)) {
      x += 16;
      std::cout << "x " << x << std::endl;
    }
    if (gui.begin_paint()) {
      Frame& frame = gui.frame();
      frame.set_time(0);  // The water stands still, so that a live picture can be compared.
      frame.draw(map);
      frame.draw_text("Office waves, \u05e9\u05dc\u05d5\u05dd \u0633\u0644\u0627\u0645", {x, 8},
                      {.font = font, .outline = {33, 24, 44}});
      gui.end_paint();
    }
  }
}
