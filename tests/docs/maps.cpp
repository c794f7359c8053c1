#include <calque/frame.hpp>
#include <calque/live.hpp>
#include <calque/map_file.hpp>
#include <calque/sprite_layer.hpp>
#include <cstdio>

namespace docs::maps {

using namespace calque;

void load_and_draw(Frame& frame) {
  Map map = load_map("town.tmx");
  for (const Warning& warning : map.warnings()) std::puts(warning.message.c_str());
  frame.draw(map);
}

void draw_world(Frame& frame) {
  const World world = load_world("game.ldtk");
  for (const Level& level : world.levels) frame.draw(level.map, {.offset = level.position});
}

void sort(Frame& frame, const Map& map, const SpriteLayer& actors) {
  frame.draw(map, actors, {.sorted = {"Trees", "Props"}});
}

void cross(Frame& frame, const Map& map, const SpriteLayer& boats, const SpriteLayer& people) {
  frame.draw_among(map, {{boats, {"Reeds"}}, {people, {"Railings", "Trees"}}});
}

void draw_parts(Frame& frame, const Map& map, const SpriteLayer& actors, const SpriteLayer& rain) {
  frame.draw(map, actors, {.last_layer = "Trees"});
  frame.draw(rain);
  frame.draw(map, {.first_layer = "Clouds"});
}

bool ask(const Map& map, const Camera& camera, Point click, const Box& hero) {
  const Point there = camera.to_world(click);
  const bool wet = map.terrain_at(there).name == "water";
  const int cost = map.property_at(there, "cost").as_int(1);
  const auto doors = map.objects({.class_name = "door", .area = hero});
  return wet || cost > 1 || !doors.empty();
}

void walk(const Map& map, Box& hero, Point& velocity, double dt) {
  const Slide slide = map.move_and_slide(hero, velocity * dt, {.solid = {"Walls", "water"}});
  hero = slide.box;
  if (slide.bottom) velocity.y = 0;
}

void follow(Frame& frame, SpriteLayer& actors) {
  Live<Map> map("town.tmx");
  Live<Image> sheet("actors.png");

  // In each update:
  map.reload();
  if (sheet.reload()) actors.set_texture(*sheet);

  // In each frame:
  frame.draw(*map, actors);
}

Map load_mod() {
  const LoadMapOptions options{
      .files = confined_to("mods"),
      .limits = {.cells = 1 << 22, .image_pixels = 1 << 24, .bytes = 1 << 24}};
  return load_map("castle/hall.tmx", options);
}

void save_farm() {
  Map map = load_map("farm.tmx");
  map.set_cell({4, 7}, "Ground", Cell(12));
  for (const Warning& lost : map.save("saves/farm.tmx")) std::puts(lost.message.c_str());
}

Map through_bytes(const Map& map) {
  const Map::Saved saved = map.save_to_bytes("farm.tmx");
  return load_map(saved.bytes, "farm.tmx", {.files = confined_to(".")});
}

}  // namespace docs::maps
