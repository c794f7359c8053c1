#include <array>
#include <calque/calque.hpp>

namespace docs::drawing {

using namespace calque;

TileLayer make_ground(const Image& sheet) {
  const Tileset tiles(sheet, {.tile_size = {32, 16}});
  TileLayer ground(tiles, {.cell_size = {32, 16}, .orientation = Orientation::isometric});
  ground.fill({0, 0, 20, 20}, Cell{0});
  ground.set_cell({3, 4}, Cell{5, Flip::horizontal});
  return ground;
}

void use_a_handle(SpriteLayer& sprites, const Image& image) {
  const SpriteId coin = sprites.add_sprite({64, 32, 16, 16});
  sprites.set_sprite_image(coin, image);
  sprites.remove_sprite(coin);
}

bool attack(SpriteLayer& sprites, SpriteId hero, const Tick& tick, double started) {
  const auto clips = load_animations("hero.aseprite");
  const Animation& swing = clips.at("swing");
  sprites.set_sprite_animation(hero, swing, started);
  const bool over = swing.has_ended(tick.time - started);
  return !over;
}

void draw_sorted(Frame& frame, const TileLayer& ground, const TileLayer& walls,
                 const SpriteLayer& people) {
  frame.draw(ground);
  frame.draw(walls, {.sorted = true});
  frame.draw(people, {.sorted = true});
}

void split_screen(Frame& frame, const Map& map, const SpriteLayer& sprites,
                  const std::array<Follower, 2>& followers, double alpha) {
  Rect view{0, 0, frame.size().width / 2, frame.size().height};
  for (const Follower& follower : followers) {
    frame.set_clip(view);
    frame.set_camera(follower.camera(view, alpha));
    frame.draw(map, sprites);
    view.x += view.width;
  }
  frame.set_clip(std::nullopt);
}

void swing_sword(SpriteLayer& sprites, SpriteId sword, bool attacking) {
  sprites.set_sprite_pivot(sword, Point{2, 14});  // the hilt
  sprites.set_sprite_rotation(sword, 45);
  sprites.set_sprite_visible(sword, attacking);
}

void move_sparks(SpriteLayer& sparks, std::span<const Point> positions,
                 std::span<const Color> tints) {
  sparks.set_sprites(0, {.positions = positions, .tints = tints});
}

void draw_pictures(Frame& frame, const Image& clouds, const Image& arrow, double seconds) {
  frame.draw_repeated(clouds, {0, 0, 640, 96}, {seconds * 8, 0}, {.opacity = 0.6});
  frame.draw_image(arrow, {100, 40}, {.flip = Flip::horizontal, .rotation = 30});
}

}  // namespace docs::drawing
