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
  const bool over = tick.time >= started + swing.duration();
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

Image make_minimap(const Map& map) {
  Frame small({80, 60});
  small.set_camera({.zoom = 1.0 / 8});
  small.draw(map);
  return CpuRenderer().render(small);
}

}  // namespace docs::drawing
