// Dig and build in a generated cave, which re-tiles, relights and saves as you go. Walk with the
// arrows. Space or a click digs, B or a right click builds, T sets a torch, and N starts anew.
#include <calque/calque.hpp>
#include <calque/lighting.hpp>
#include <cmath>
#include <iostream>

#include "cave.hpp"

using namespace calque;

namespace {

constexpr Color ink{33, 24, 44};
constexpr double seconds_until_saved = 0.5;

Box feet_at(Point position) { return Box{-4, -3, 8, 6}.moved(position); }

/// Paints a copy of the cave, and keeps it unless it walls the hero in. Returns whether it is kept.
bool paint(Map& cave, GridPoint cell, std::string_view terrain, Point hero) {
  if (!inner_cells(cave).contains(cell)) return false;
  Map painted = cave;
  painted.paint_terrain(cell, "Ground", terrain);
  if (terrain != "floor" && !painted.colliders(feet_at(hero)).empty()) return false;
  const Box around = cave.grid().cell_box(cell).grown(16);
  for (const MapObject& thing : painted.objects({.area = around})) {
    const bool buried = !painted.colliders(thing.shape.box.grown(-7)).empty();
    if (thing.tile && buried) painted.remove_object(thing);
  }
  cave = painted;
  return true;
}

/// Returns a line for the player. A save that fails leaves the last one whole, so the game goes on.
std::string save(Map& cave, Point hero, const std::filesystem::path& file) try {
  MapObject marker = cave.object("hero");
  marker.shape.box = {hero.x, hero.y, 0, 0};
  cave.set_object(marker);
  const std::vector<Warning> lost = cave.save(file);
  return lost.empty() ? "Saved" : lost[0].message;
} catch (const Error& error) {
  return error.what();
}

std::vector<Lighting::Light> lights_of(const Map& cave, Point hero) {
  std::vector<Lighting::Light> lights{
      {.position = hero, .radius = 110, .color = {255, 225, 180}, .intensity = 1.2}};
  for (const MapObject& thing : cave.objects()) {
    if (!thing.tile) continue;
    const bool torch = thing.class_name == "torch";
    lights.push_back({.position = thing.shape.box.center(),
                      .radius = torch ? 100 : 64,
                      .color = torch ? Color{255, 170, 90} : Color{50, 110, 255}});
  }
  return lights;
}

std::string facing_of(Point way) {
  if (std::abs(way.x.pixels()) > std::abs(way.y.pixels())) return way.x < 0 ? "left" : "right";
  return way.y < 0 ? "up" : "down";
}

Follower follower_at(Point hero, const Map& cave) {
  return Follower(hero, {.dead_zone = {32, 24}, .smoothing = 0.15, .bounds = cave.bounds()});
}

}  // namespace

int main() try {
  Gui gui({.title = "Cave", .canvas = {384, 216}, .text_input = false});
  Input& input = gui.input();
  input.bind("dig", {Key::space, MouseButton::left, GamepadButton::south});
  input.bind("build", {Key::b, MouseButton::right, GamepadButton::east});
  input.bind("torch", {Key::t, GamepadButton::west});
  input.bind("new cave", {Key::n, GamepadButton::back});

  const auto assets = program_folder() / "assets/cave";
  const Image sheet = load_image(assets / "cave.png");
  const auto clips = load_animations(assets / "hero.aseprite");
  SpriteLayer sprites;
  const SpriteId figure = sprites.add_sprite();
  Lighting lighting({.ambient = {58, 56, 92}, .wall_depth = 12});

  // The save is a Tiled map, with its sheet beside it.
  const auto file = Gui::save_folder("Calque/cave") / "cave.tmx";
  Map cave = std::filesystem::exists(file) ? load_map(file) : generate_cave(sheet, 1);
  std::optional<double> save_in;  // seconds, while there is something to save
  std::string status;

  Point hero = cave.object("hero").position();
  Point ahead{0, 1};
  Follower follower = follower_at(hero, cave);
  Camera camera;
  bool aims_by_mouse = false;
  GridPoint aim;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    const Point way = input.direction();
    hero = cave.move_and_slide(feet_at(hero), way * (70 * tick.dt), {.edges = true}).box.center();
    follower.update(hero, tick.dt);
    if (way != Point{}) ahead = way;
    sprites.set_sprite_animation(
        figure, clips.at((way == Point{} ? "stand " : "walk ") + facing_of(ahead)));

    if (const auto control = input.pressed_control()) {
      aims_by_mouse = control->mouse_button().has_value();
    }
    aims_by_mouse = aims_by_mouse || gui.mouse().motion() != Point{};
    const Point step = ahead * (1 / std::hypot(ahead.x.pixels(), ahead.y.pixels()));
    const Point in_front = hero + step * 26;
    aim = cave.grid().cell_at(aims_by_mouse ? camera.to_world(gui.mouse().position()) : in_front);

    const bool strikes = input.held("dig") || input.held("build");
    bool changed = strikes && paint(cave, aim, input.held("dig") ? "floor" : "bricks", hero);
    if (input.pressed("torch")) {
      cave.add_object("Things", torch_at(hero + Point{0, 8}));
      changed = true;
    }
    if (input.pressed("new cave")) {
      cave = generate_cave(sheet, cave.properties()["seed"].as_int() + 1);
      hero = cave.object("hero").position();
      follower = follower_at(hero, cave);
      changed = true;
    }

    if (changed && !save_in) {
      save_in = seconds_until_saved;
      status.clear();
    }
    if (save_in) *save_in -= tick.dt;
    if (save_in && *save_in <= 0) {
      status = save(cave, hero, file);
      save_in.reset();
    }
  };

  const auto render = [&](Frame& frame, double alpha) {
    camera = follower.camera(frame.clip(), alpha);
    frame.set_camera(camera);
    const Point shown = follower.subject(alpha);
    sprites.set_sprite_location(figure, Box{-8, -20, 16, 24}.moved(shown));
    frame.draw(cave, sprites, {.sorted = {"Things"}});
    lighting.set_map(cave);
    lighting.draw(frame, lights_of(cave, shown));
    frame.draw_rect(cave.grid().cell_box(aim), {255, 255, 255, 110});

    frame.set_camera({});
    frame.draw_text(status, {6, 4}, {.outline = ink});
    frame.draw_text("Space: dig    B: build    T: torch    N: new cave", {6, 200},
                    {.outline = ink});
  };

  run(gui, {}, update, render);
  if (save_in) save(cave, hero, file);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
