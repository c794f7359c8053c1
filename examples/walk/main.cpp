// A hero walks through a Tiled map, with the arrows or a gamepad. A click picks a cell.
#include <calque/calque.hpp>
#include <cmath>
#include <iostream>

using namespace calque;

int main() try {
  Gui gui({.title = "Walk", .canvas = {384, 216}, .text_input = false});
  const auto assets = program_folder() / "assets/walk";
  Live<Map> map(assets / "meadow.tmx");

  const auto clips = load_animations(assets / "hero.aseprite");
  SpriteLayer sprites;
  const SpriteId hero = sprites.add_sprite();
  Box feet = Box{-5, -6, 10, 6}.moved(map->object("hero").position());
  std::string facing = "down";

  Follower follower(feet.position(),
                    {.dead_zone = {32, 24}, .smoothing = 0.15, .bounds = map->bounds()});
  Camera camera;
  std::optional<GridPoint> picked;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    map.reload();

    const Point way = gui.input().direction();
    feet = map->move_and_slide(feet, way * (80 * tick.dt), {.edges = true}).box;
    follower.update(feet.position(), tick.dt);

    if (way.y != 0) facing = way.y < 0 ? "up" : "down";
    if (std::abs(way.x.pixels()) > std::abs(way.y.pixels())) facing = way.x < 0 ? "left" : "right";
    sprites.set_sprite_animation(hero, clips.at((way == Point{} ? "stand " : "walk ") + facing));

    if (gui.mouse().pressed(MouseButton::left)) {
      picked = map->grid().cell_at(camera.to_world(gui.mouse().position()));
    }
  };

  const auto render = [&](Frame& frame, double alpha) {
    camera = follower.camera(frame.clip(), alpha);
    frame.set_camera(camera);
    sprites.set_sprite_location(hero, Box{-3, -17, 16, 24}.moved(follower.subject(alpha)));
    frame.draw(*map, sprites);
    if (picked) frame.draw_rect(map->grid().cell_box(*picked), {255, 255, 255});

    frame.set_camera({});
    const std::string hud = picked ? "That is " + map->terrain(*picked).name : "Walk, or click";
    frame.draw_text(hud, {6, 4}, {.outline = {33, 24, 44}});
  };

  run(gui, {}, update, render);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
