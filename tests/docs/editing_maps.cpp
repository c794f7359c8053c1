#include <calque/image_file.hpp>
#include <calque/map_file.hpp>

namespace docs::editing_maps {

using namespace calque;

Map build() {
  const Tileset tiles(load_image("ground.png"), {.tile_size = {16, 16}});
  Map map(Grid{.cell_size = {16, 16}}, {64, 48});
  map.add_tileset({.name = "ground", .image_file = "ground.png", .tiles = tiles});
  map.add_layer({.name = "Ground"});
  map.add_layer({.kind = LayerKind::objects, .name = "Things"});
  map.set_cell({3, 5}, "Ground", Cell(7));
  return map;
}

void open_chest(Map& map) {
  MapObject chest = map.object("chest");
  chest.properties.set("open", true);
  map.set_object(chest);
}

void till(Map& map, Point hoe) {
  map.paint_terrain(map.grid("Ground").cell_at(hoe), "Ground", "soil");
  map.paint_terrain_area({10, 10, 6, 4}, "Ground", "water");
}

void describe_shore(Tileset& tiles) {
  tiles.add_terrain_set({.name = "land", .kind = Tileset::TerrainSet::Kind::corner});
  const int grass = tiles.add_terrain({.name = "grass", .set = "land"});
  const int water = tiles.add_terrain({.name = "water", .set = "land"});
  // From the top side, clockwise. Tile 1 has water along its right side.
  const std::array shore{-1, water, -1, water, -1, grass, -1, grass};
  tiles.set_tile_info(1, {.terrains = {shore}});
}

void dig(Map& map, Point pick) { map.paint_int_value(map.grid("Walls").cell_at(pick), "Walls", 0); }

Map generate(const std::vector<GridPoint>& walls, int seed) {
  Map level = load_map("game.ldtk").emptied({256, 256});
  level.set_seed(seed);
  for (const GridPoint at : walls) level.set_int_value(at, "Walls", 1);
  level.run_rules();
  return level;
}

}  // namespace docs::editing_maps
