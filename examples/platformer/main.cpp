// Run and jump through an LDtk level with parallax: gather the coins and reach the flag.
#include <algorithm>
#include <calque/calque.hpp>
#include <iostream>

using namespace calque;

namespace {

constexpr Color ink{33, 24, 44};

// In pixels and seconds.
constexpr double run_speed = 110;
constexpr double jump_speed = 320;
constexpr double gravity = 900;
constexpr double late_jump_time = 0.1;  ///< A jump still counts this long after leaving a ledge.

struct Player {
  Box body;
  double fall_speed = 0;
  double air_time = 0;

  void move(const Map& map, const Input& input, double dt) {
    if (input.pressed("jump") && air_time < late_jump_time) {
      fall_speed = -jump_speed;
      air_time = late_jump_time;
    }
    // Letting go early makes a lower jump.
    fall_speed += gravity * dt * (fall_speed < 0 && !input.held("jump") ? 2.5 : 1);
    const double run = (input.value("right") - input.value("left")) * run_speed;
    const Slide slide = map.move_and_slide(body, {run * dt, fall_speed * dt}, {.solid = {"earth"}});
    body = slide.box;
    body.x = std::clamp(body.x, Coord{0}, map.bounds().right() - body.width);
    if (slide.top || slide.bottom) fall_speed = 0;
    air_time = slide.bottom ? 0 : air_time + dt;
  }
};

/// A sprite that stands on the bottom of a box.
Box standing_on(const Box& box) { return {box.center().x - 8, box.bottom() - 23, 16, 24}; }

}  // namespace

int main() try {
  Gui gui({.title = "Platformer", .canvas = {384, 216}, .text_input = false});
  gui.input().bind("jump", {Key::space, Key::up, Key::w, GamepadButton::south});
  const auto assets = program_folder() / "assets/platformer";
  const Map map = load_map(assets / "hills.ldtk");
  const auto clips = load_animations(assets / "sprites.aseprite");

  SpriteLayer sprites;
  const auto add = [&](const MapObject& entity, const char* clip) {
    const SpriteId sprite = sprites.add_sprite(standing_on(entity.shape.box));
    sprites.set_sprite_animation(sprite, clips.at(clip));
    return sprite;
  };
  std::vector<SpriteId> coins;
  for (const MapObject& coin : map.objects({.class_name = "Coin"})) {
    coins.push_back(add(coin, "coin"));
  }
  const SpriteId flag = add(map.object("Flag"), "flag");
  const SpriteId hero = add(map.object("Player"), "stand");

  const Player at_start{Box{3, -2, 10, 18}.moved(map.object("Player").position())};
  Player player = at_start;
  Follower follower(player.body.position(),
                    {.dead_zone = {24, 64}, .smoothing = 0.12, .bounds = map.bounds()});
  bool finished = false;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    player.move(map, gui.input(), tick.dt);
    if (player.body.y > map.bounds().bottom() + 64) player = at_start;
    follower.update(player.body.position(), tick.dt);

    const auto touches = [&](SpriteId sprite) {
      return sprites.sprite_location(sprite).overlaps(player.body);
    };
    if (const auto coin = std::find_if(coins.begin(), coins.end(), touches); coin != coins.end()) {
      sprites.remove_sprite(*coin);
      coins.erase(coin);
    }
    finished = finished || touches(flag);

    const Coord way = gui.input().direction().x;
    if (way != 0) sprites.set_sprite_flip(hero, way < 0 ? Flip::horizontal : Flip::none);
    const char* on_foot = way != 0 ? "run" : "stand";
    sprites.set_sprite_animation(hero, clips.at(player.air_time > 0 ? "jump" : on_foot));
  };

  const auto render = [&](Frame& frame, double alpha) {
    frame.set_camera(follower.camera(frame.clip(), alpha));
    sprites.set_sprite_location(hero, Box{-3, -5, 16, 24}.moved(follower.subject(alpha)));
    frame.draw(map, sprites);

    frame.set_camera({});
    frame.draw_text("Coins left: " + std::to_string(coins.size()), {6, 4}, {.outline = ink});
    frame.draw_text("Arrows to run, Space to jump", {6, 200}, {.outline = ink});
    if (finished) {
      frame.draw_text(coins.empty() ? "Perfect!" : "You made it!", {192, 40},
                      {.font = Font({.size = 20}), .outline = ink, .align = TextAlign::center});
    }
  };

  run(gui, {}, update, render);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
