// Run and jump through an LDtk level with parallax, slopes, one-way ledges and a lift: gather the
// coins and reach the flag.
#include <algorithm>
#include <calque/calque.hpp>
#include <calque/vec2.hpp>
#include <cmath>
#include <iostream>
#include <map>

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
  Vec2 velocity = {};
  double air_time = 0;

  /// Returns the sensors that it passed.
  std::vector<Collider> move(const Map& map, CollisionOptions rules, const Input& input,
                             double dt) {
    if (input.pressed("jump") && air_time < late_jump_time) {
      velocity.y = -jump_speed;
      air_time = late_jump_time;
    }
    // Letting go early makes a lower jump.
    velocity.y += gravity * dt * (velocity.y < 0 && !input.held("jump") ? 2.5 : 1);
    velocity.x = (input.value("right") - input.value("left")) * run_speed;
    rules.drop_through = input.pressed("down");

    const Slide slide = map.move_and_slide(body, velocity * dt, rules);
    body = slide.box;
    if (slide.top || slide.bottom) velocity.y = 0;
    air_time = slide.bottom ? 0 : air_time + dt;
    return slide.sensors;
  }
};

/// A sprite that stands on the bottom of a box.
Box standing_on(const Box& box) { return {box.center().x - 8, box.bottom() - 23, 16, 24}; }

}  // namespace

int main() try {
  Gui gui({.title = "Platformer", .canvas = {384, 216}, .text_input = false});
  gui.input().bind("jump", {Key::space, Key::up, Key::w, GamepadButton::south});
  const auto assets = program_folder() / "assets/platformer";
  Map map = load_map(assets / "hills.ldtk");
  const auto clips = load_animations(assets / "sprites.aseprite");
  const CollisionOptions rules{.solid = {"earth"},
                               .edges = true,
                               .max_slope = 46,
                               .one_way = {"Ledges", "Lift"},
                               .sensors = {"Coin", "Flag"},
                               .contacts = true};

  MapObject lift = map.object("Lift");
  const Point lift_bottom = lift.position();
  const Point lift_top = map.object("Lift_top").position();
  Point lift_step;
  double seconds = 0;

  SpriteLayer sprites;
  const SpriteId lift_sprite = sprites.add_sprite(lift.shape.box);
  sprites.set_sprite_image(lift_sprite, load_image(assets / "lift.png"));
  const auto add = [&](const MapObject& entity, const char* clip) {
    const SpriteId sprite = sprites.add_sprite(standing_on(entity.shape.box));
    sprites.set_sprite_animation(sprite, clips.at(clip));
    return sprite;
  };
  std::map<std::string, SpriteId> coins;  // by their ids in the map
  for (const MapObject& coin : map.objects({.class_name = "Coin"})) {
    coins[coin.id] = add(coin, "coin");
  }
  add(map.object("Flag"), "flag");
  const SpriteId hero = add(map.object("Player"), "stand");

  const Player at_start{Box{3, -2, 10, 18}.moved(map.object("Player").position())};
  Player player = at_start;
  Follower follower(player.body.position(),
                    {.dead_zone = {24, 64}, .smoothing = 0.12, .bounds = map.bounds()});
  bool finished = false;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();

    // The lift waits a moment at each end.
    seconds += tick.dt;
    const double height = std::clamp(0.5 - 0.6 * std::cos(seconds), 0.0, 1.0);
    lift_step = lerp(lift_bottom, lift_top, height) - lift.position();
    map.move_solid(lift, lift_step, {&player.body}, rules);

    for (const Collider& sensor : player.move(map, rules, gui.input(), tick.dt)) {
      if (const auto coin = coins.extract(sensor.object)) sprites.remove_sprite(coin.mapped());
      finished = finished || sensor.class_name == "Flag";
    }
    if (player.body.bottom() >= map.bounds().bottom()) player = at_start;  // fell into a pit
    follower.update(player.body.position(), tick.dt);

    const Coord way = gui.input().direction().x;
    if (way != 0) sprites.set_sprite_flip(hero, way < 0 ? Flip::horizontal : Flip::none);
    const char* on_foot = way != 0 ? "run" : "stand";
    sprites.set_sprite_animation(hero, clips.at(player.air_time > 0 ? "jump" : on_foot));
  };

  const auto render = [&](Frame& frame, double alpha) {
    frame.set_camera(follower.camera(frame.clip(), alpha));
    sprites.set_sprite_location(hero, Box{-3, -5, 16, 24}.moved(follower.subject(alpha)));
    sprites.set_sprite_location(lift_sprite, lift.shape.box.moved(lift_step * (alpha - 1)));
    frame.draw(map, sprites);

    frame.set_camera({});
    frame.draw_text("Coins left: " + std::to_string(coins.size()), {6, 4}, {.outline = ink});
    frame.draw_text("Arrows to run, Space to jump, Down to drop", {6, 200}, {.outline = ink});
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
