// Paints Tiled's terrains on a map's layers.
#include "autotile/wang_brush.hpp"
#include "core/fail.hpp"
#include "core/parse.hpp"
#include "map/tile_stacks.hpp"

namespace calque {

using namespace detail;

namespace {

/// A colour of a terrain set of a tileset.
struct TerrainBrush {
  int tileset = 0;
  int set = 0;
  std::size_t color = 0;
};

/// Whether `name` is the terrain's own, or is "set/name".
bool names_terrain(std::string_view name, const Terrain& terrain) {
  if (!name.ends_with(terrain.name)) return false;
  name.remove_suffix(terrain.name.size());
  return name.empty() || (name.ends_with('/') && name.substr(0, name.size() - 1) == terrain.set);
}

/// Every terrain with this name. For an empty name, the eraser of every set.
std::vector<TerrainBrush> brushes_named(const MapData& map, std::string_view name) {
  std::vector<TerrainBrush> brushes;
  for (int tileset = 0; tileset < std::ssize(map.tilesets); ++tileset) {
    const Tileset& tiles = map.tileset(tileset).tiles;
    int set = 0;
    for (const Tileset::TerrainSet& one : tiles.terrain_sets()) {
      if (name.empty()) brushes.push_back({tileset, set, 0});
      for (std::size_t i = 0; !name.empty() && i < one.terrains.size(); ++i) {
        const Terrain& terrain = tiles.terrains()[static_cast<std::size_t>(one.terrains[i])];
        if (names_terrain(name, terrain)) brushes.push_back({tileset, set, i + 1});
      }
      ++set;
    }
  }
  return brushes;
}

[[noreturn]] void reject_terrain(const MapData& map, std::string_view name) {
  std::vector<std::string> known;
  for (const MapTileset& tileset : map.tilesets) {
    for (const Terrain& terrain : tileset.tiles.terrains()) known.push_back(terrain.name);
  }
  fail(ErrorCode::out_of_range, "the map has no terrain named {}{}", quote(name),
       suggest_name(name, known));
}

const WangSet& compiled_set(MapData& map, const TerrainBrush& brush) {
  std::shared_ptr<const WangSet>& set = map.wang_sets[{brush.tileset, brush.set}];
  if (!set) {
    set =
        std::make_shared<const WangSet>(map.tileset(brush.tileset).tiles, brush.tileset, brush.set,
                                        map.grid.orientation != Orientation::hexagonal);
  }
  return *set;
}

std::optional<Cell> top_of(const LayerContent& content, GridPoint at) {
  std::optional<Cell> top;
  any_tile(content, at, [&](const Cell& cell) { return (top = cell).has_value(); });
  return top;
}

/// Of terrains with one name, that of the set which is already in use at these cells, if any is.
std::optional<TerrainBrush> brush_in_use(MapData& map, const LayerContent& content,
                                         std::span<const TerrainBrush> brushes,
                                         std::span<const GridPoint> cells) {
  for (const GridPoint at : cells) {
    const std::optional<Cell> cell = top_of(content, at);
    for (const TerrainBrush& brush : brushes) {
      if (cell && cell->tileset == brush.tileset && compiled_set(map, brush).marks_of(*cell) != 0)
        return brush;
    }
  }
  return {};
}

void paint_terrain_on(MapData& map, std::size_t layer, std::span<const GridPoint> cells,
                      std::string_view terrain) {
  const std::vector<TerrainBrush> brushes = brushes_named(map, terrain);
  if (brushes.empty() && !terrain.empty()) reject_terrain(map, terrain);
  const LayerContent& content = *map.contents[layer];
  std::optional<TerrainBrush> brush;
  if (brushes.size() > 1 || terrain.empty()) brush = brush_in_use(map, content, brushes, cells);
  if (!brush && terrain.empty()) return;
  if (!brush) brush = brushes[0];

  const WangStroke stroke{compiled_set(map, *brush),
                          brush->color,
                          map.seed,
                          content.grid,
                          map.paintable_cells(layer),
                          [&](GridPoint at) { return top_of(content, at); }};
  for (const auto& [at, cell] : solve_wang_stroke(stroke, cells)) {
    if (top_of(*map.contents[layer], at) == cell) continue;
    const PlacedTile tile{.cell = cell.value_or(Cell(0)), .origin = at, .home = at};
    set_tiles(map, layer, at, {&tile, cell ? 1U : 0U});
  }
}

}  // namespace

void Map::paint_terrain(GridPoint at, LayerId layer, std::string_view terrain) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  paint_terrain_on(data_.edit(), index, {&at, 1}, terrain);
}

void Map::paint_terrain_area(const Rect& cells, LayerId layer, std::string_view terrain) {
  const Rect inside =
      intersect(cells, data_->paintable_cells(index_of_one(layer, LayerKind::tiles)));
  require_paintable(inside);
  std::vector<GridPoint> list;
  list.reserve(static_cast<std::size_t>(area(inside)));
  for (int y = inside.y; y < inside.bottom(); ++y) {
    for (int x = inside.x; x < inside.right(); ++x) list.push_back({x, y});
  }
  paint_terrain_cells(list, layer, terrain);
}

void Map::paint_terrain_cells(const std::vector<GridPoint>& cells, LayerId layer,
                              std::string_view terrain) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  paint_terrain_on(data_.edit(), index, cells, terrain);
}

}  // namespace calque
