// Building a map in code, painting it, and drawing a part of it.
#include <calque/calque.hpp>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

Properties costing(int cost) {
  Properties properties;
  properties.set("cost", cost);
  return properties;
}

Tileset make_tiles() {
  Tileset tiles(Image::from_premultiplied({4, 2}, std::vector<std::uint32_t>(8, 0xFFFFFFFF)),
                {.tile_size = {2, 2}});
  using Kind = Tileset::TerrainSet::Kind;
  check_order({Kind::corner, Kind::edge, Kind::mixed});
  const int set = tiles.add_terrain_set(
      {.name = "land", .class_name = "", .kind = Kind::edge, .properties = {}, .terrains = {}});
  const int soil = tiles.add_terrain({.name = "mud", .set = "land", .probability = 1});
  tiles.set_terrain(soil, {.name = "soil"});
  tiles.set_terrain_set(set, {.name = "land", .kind = Kind::corner});
  check(tiles.terrain_sets()[0].terrains == std::vector{soil});
  const Tileset::Transforms allowed{.flip_horizontal = true,
                                    .flip_vertical = false,
                                    .rotate = false,
                                    .prefer_untransformed = true};
  tiles.set_transforms(allowed);
  check(tiles.transforms() == allowed);
  const std::array marks{-1, soil, -1, soil, -1, soil, -1, soil};
  tiles.set_tile_info(1, {.properties = costing(2), .terrains = {marks}, .probability = 2});
  return tiles;
}

}  // namespace

int main() {
  Map map(Grid{.cell_size = {2, 2}}, {4, 4});
  map.set_background({0, 0, 255});
  map.set_class_name("farm");
  map.set_properties(costing(3));
  map.set_tileset_properties(map.add_tileset({.tiles = make_tiles()}), costing(4));
  map.add_layer({.name = "Ground"});
  map.add_layer({.name = "Walls"});
  map.add_layer({.kind = LayerKind::group, .name = "Spare"});
  check(map.move_layer("Walls", 0) == 0 && map.move_layer("Walls", 1, {}) == 1);
  map.remove_layer("Spare");

  map.set_seed(7);
  map.paint_terrain({0, 0}, "Ground", "soil");
  map.paint_terrain_area({1, 0, 2, 1}, "Ground", "soil");
  map.paint_terrain_cells({{3, 0}}, "Ground", "land/soil");
  check(map.tile_at({7, 1}) == Cell(1) && map.terrain_at({3, 1}, "Ground").name == "soil");
  check(map.property_at({1, 1}, "cost").as_int() == 2 && map.tile_info_at({1, 1}).probability == 2);

  map.paint_int_value({0, 0}, "Walls", 1);
  map.paint_int_area({1, 0, 2, 2}, "Walls", 2);
  map.run_rules();
  const std::vector<Map::StackedTile> stack{{.cell = Cell(0), .offset = {1, 0}, .opacity = 0.5}};
  map.set_stack({0, 0}, "Walls", stack);
  map.resize({5, 5}, {1, 1});
  check(map.int_value_at({5, 3}) == 2 && map.stack({1, 1}, "Walls") == stack);
  check(!map.emptied({2, 2}).cell({1, 1}));

  Frame frame({10, 10});
  frame.draw(map, {.first_layer = "Walls", .last_layer = 1});
  check(CpuRenderer().render(frame).pixel(9, 3).a == 0);
  const SpriteLayer actors;
  frame.draw_among(map, {Frame::MapSprites{.sprites = actors, .among = {"Walls"}}});
  frame.draw_among(map, {{actors, {}}}, {.sorted = {"Ground"}});
  check(CpuRenderer().render(frame).pixel(9, 9) == Color{0, 0, 255});
}
