// Builds the cave's tileset and map in code.
#include "cave.hpp"

#include <algorithm>
#include <array>
#include <random>

using namespace calque;

namespace {

// The sheet starts with a tile for each way to give four corners one of three terrains.
constexpr int corner_tiles = 81;
constexpr int pebble_tiles = 3;
constexpr int torch_tile = corner_tiles + pebble_tiles;
constexpr int crystal_tile = torch_tile + 2;

/// The terrains of a tile's corners, clockwise from the top left, are its id's digits in base 3.
/// Its shape goes around those that are not floor.
TileInfo corner_tile(int id) {
  const std::array kinds{id % 3, id / 3 % 3, id / 9 % 3, id / 27};
  const std::array<Point, 4> corners{{{0, 0}, {16, 0}, {16, 16}, {0, 16}}};
  Shape wall{.kind = ShapeKind::polygon, .box = {0, 0, 16, 16}};
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t next = (i + 1) % 4;
    if (kinds[i] != 0) wall.points.push_back(corners[i]);
    if ((kinds[i] != 0) != (kinds[next] != 0)) {
      wall.points.push_back((corners[i] + corners[next]) / 2);
    }
  }
  TileInfo info{.terrains = {std::array{-1, kinds[1], -1, kinds[2], -1, kinds[3], -1, kinds[0]}}};
  if (!wall.points.empty()) info.shapes.push_back(wall);
  return info;
}

Tileset cave_tiles(const Image& sheet) {
  Tileset tiles(sheet, {.tile_size = {16, 16}});
  tiles.add_terrain_set({.name = "cave", .kind = Tileset::TerrainSet::Kind::corner});
  for (const char* name : {"floor", "rock", "bricks"}) {
    tiles.add_terrain({.name = name, .set = "cave"});
  }
  for (int id = 0; id < corner_tiles; ++id) tiles.set_tile_info(id, corner_tile(id));

  TileInfo rare_floor = corner_tile(0);
  rare_floor.probability = 0.06;
  for (int i = 0; i < pebble_tiles; ++i) tiles.set_tile_info(corner_tiles + i, rare_floor);

  Tile torch = tiles.tile(torch_tile);
  torch.animation = {{torch_tile, 0.15}, {torch_tile + 1, 0.15}};
  tiles.set_tile(torch_tile, torch);
  return tiles;
}

MapObject standing_tile(const char* class_name, int id, Point foot) {
  return {.class_name = class_name,
          .shape = {.box = Box{-8, -16, 16, 16}.moved(foot)},
          .tile = Cell(id)};
}

}  // namespace

Rect inner_cells(const Map& cave) {
  return {2, 2, cave.cell_bounds().width - 4, cave.cell_bounds().height - 4};
}

MapObject torch_at(Point foot) { return standing_tile("torch", torch_tile, foot); }

Map generate_cave(const Image& sheet, int seed) {
  Map cave(Grid{.cell_size = {16, 16}}, {80, 60});
  cave.add_tileset({.name = "cave", .tiles = cave_tiles(sheet)});
  cave.add_layer({.name = "Ground"});
  cave.add_layer({.kind = LayerKind::objects, .name = "Things", .top_down = true});
  Properties properties;
  properties.set("seed", seed);
  cave.set_properties(properties);

  // Tunnels wander out from the middle, and mostly keep their heading.
  constexpr GridPoint middle{40, 30};
  constexpr std::array<GridPoint, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  std::mt19937 dice(static_cast<unsigned>(seed));
  std::vector<GridPoint> tunnels{middle};
  for (std::size_t tunnel = 0; tunnel < 8; ++tunnel) {
    GridPoint at = middle;
    std::size_t heading = tunnel % 4;
    for (int step = 1; step <= 90; ++step) {
      if (dice() % 8 == 0) heading = (heading + 1 + dice() % 2 * 2) % 4;
      const GridPoint next = at + steps[dice() % 3 == 0 ? dice() % 4 : heading];
      if (inner_cells(cave).contains(next)) at = next;
      tunnels.push_back(at);
      if (step % 30 != 0) continue;
      const Point foot = cave.grid().cell_box(at).center();
      cave.add_object("Things", standing_tile("crystal", crystal_tile, foot));
    }
  }
  cave.set_seed(seed);
  cave.paint_terrain_area(cave.cell_bounds(), "Ground", "rock");
  cave.paint_terrain_cells(tunnels, "Ground", "floor");

  const Point start = cave.grid().cell_box(middle).center();
  cave.add_object("Things", {.name = "hero",
                             .shape = {.kind = ShapeKind::point, .box = {start.x, start.y, 0, 0}}});
  return cave;
}
