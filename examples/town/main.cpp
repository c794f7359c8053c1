// Layers of sprites, each cut from one sheet, painted by a loop of the game's own.
#include <array>
#include <calque/calque.hpp>

using namespace calque;

constexpr int cells = 17;     // On each side.
constexpr int cell = 16 * 2;  // In pixels: tiles of 16 at scale 2.

// A digit is a tile of the ground's sheet, and a letter is a tree.
constexpr std::array<std::string_view, cells> park = {
    "T.T..A.....T..T.T",  //
    ".T..0...2....A.T.",  //
    "A..T......1......",  //
    ".1....T.......3.T",  //
    "T..........A.....",  //
    "...2..0...1......",  //
    ".............T.0.",  //
    ".A...1.3.2.......",  //
    "......T...T..2..A",  //
    "..0....555.......",  //
    "44444445554444444",  //
    ".......555.......",  //
    "T..3....4..1..T..",  //
    ".....A..4.......T",  //
    ".T......4..0.A...",  //
    "..T.2...4......T.",  //
    "A.......4..T..3..",
};

SpriteLayer layer_from(const Gui& gui, const char* sheet) {
  SpriteLayer layer = gui.create_layer();
  layer.set_tile_size({16, 16});
  layer.set_texture(gui.create_image(program_folder() / "assets/town" / sheet));
  return layer;
}

/// Adds a sprite that shows some tiles, with its top-left corner on a cell.
void place(SpriteLayer& layer, const Rect& tiles, int x, int y) {
  const Box location{x * cell, y * cell, tiles.width * cell, tiles.height * cell};
  layer.set_sprite_texture(layer.add_sprite(location), tiles);
}

int main() {
  Gui gui({.title = "Town",
           .size = {cells * cell, cells * cell},
           .resizable = false,
           .text_input = false});

  SpriteLayer background = layer_from(gui, "ground.png");
  SpriteLayer paths = background;
  SpriteLayer buildings = layer_from(gui, "buildings.png");
  SpriteLayer trees = buildings;
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) {
      place(background, {7, 0, 1, 1}, x, y);
      const char mark = park[std::size_t(y)][std::size_t(x)];
      if (mark >= '0' && mark <= '9') place(paths, {mark - '0', 0, 1, 1}, x, y);
      if (mark >= 'A') place(trees, {mark == 'T' ? 0 : 1, 0, 1, 2}, x, y - 1);
    }
  }
  // Sprites are drawn in index order, so the second one's roof covers the first one's base.
  place(buildings, {0, 2, 1, 2}, 8, 6);
  place(buildings, {0, 4, 1, 2}, 8, 7);

  while (!gui.closing_requested()) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    if (gui.begin_paint()) {
      gui.draw_layer(background);
      gui.draw_layer(paths);
      gui.draw_layer(buildings);
      gui.draw_layer(trees);
      gui.end_paint();
    }
  }
}
