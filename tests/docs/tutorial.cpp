#include <calque/calque.hpp>

namespace docs::tutorial {

using namespace calque;

namespace window {

int main() {
  Gui gui({.title = "Walk", .canvas = {384, 216}, .text_input = false});
  const auto assets = program_folder() / "assets/walk";
  Live<Map> map(assets / "meadow.tmx");

  const auto update = [&](const Tick& /*tick*/) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    map.reload();
  };
  const auto render = [&](Frame& frame, double /*alpha*/) { frame.draw(*map); };

  run(gui, {}, update, render);
  return 0;
}

}  // namespace window

namespace hero {

int main() {
  Gui gui({.title = "Walk", .canvas = {384, 216}, .text_input = false});
  const auto assets = program_folder() / "assets/walk";
  Live<Map> map(assets / "meadow.tmx");

  const auto clips = load_animations(assets / "hero.aseprite");
  SpriteLayer sprites;
  const SpriteId hero = sprites.add_sprite();
  Box feet = Box{-5, -6, 10, 6}.moved(map->object("hero").position());

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    map.reload();

    const Point way = gui.input().direction();
    feet = map->move_and_slide(feet, way * (80 * tick.dt), {.edges = true}).box;
    sprites.set_sprite_animation(hero, clips.at("walk down"));
  };

  const auto render = [&](Frame& frame, double /*alpha*/) {
    sprites.set_sprite_location(hero, Box{-3, -17, 16, 24}.moved(feet.position()));
    frame.draw(*map, sprites);
  };

  run(gui, {}, update, render);
  return 0;
}

}  // namespace hero
}  // namespace docs::tutorial
