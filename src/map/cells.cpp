#include <algorithm>
#include <array>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/parse.hpp"
#include "core/tileset_data.hpp"
#include "map/tile_stacks.hpp"

namespace calque {

using namespace detail;

namespace {

const TileInfo no_info;
const Terrain no_terrain;

/// A question about one layer, or about all from the top down: at a cell, or at a position.
struct CellQuestion {
  const MapData& map;
  std::optional<std::size_t> only;
  std::variant<GridPoint, Point> where;

  /// A cell is in the grid of the layer that was named. With none it is in the map's grid, which an
  /// LDtk layer may not share.
  GridPoint cell_in(std::size_t layer) const {
    if (const Point* position = std::get_if<Point>(&where))
      return map.grid_of(layer).cell_at(*position);
    const GridPoint at = std::get<GridPoint>(where);
    const Grid& grid = map.contents[layer]->grid;
    return only || grid.cell_size == map.grid.cell_size
               ? at
               : grid.cell_at(map.grid.cell_box(at).center());
  }

  /// Calls `visit(const LayerContent&, GridPoint)` for each layer, until it returns true.
  template <class Visit>
  void ask_layers(Visit visit) const {
    for (std::size_t layer = only ? *only + 1 : map.layers.size(); layer-- > only.value_or(0);) {
      if (map.layers[layer].kind == LayerKind::tiles && visit(*map.contents[layer], cell_in(layer)))
        return;
    }
  }

  /// The same for each tile that exists, with `visit(const Tileset&, const TileInfo&)`.
  template <class Visit>
  void ask_tiles(Visit visit) const {
    ask_layers([&](const LayerContent& content, GridPoint at) {
      return any_tile(content, at, [&](const Cell& cell) {
        const Tileset& tileset = map.tiles_of(cell);
        return cell.id < tileset.tile_count() && visit(tileset, tileset.tile_info(cell.id));
      });
    });
  }
};

/// The terrain with the most marks on a tile, or -1. Of two with as many, the later one wins, as
/// sets tend to list the plain ground first.
int main_terrain(const TileInfo& info) {
  std::pair<std::ptrdiff_t, int> best{0, -1};
  for (const auto& marks : info.terrains) {
    for (const int mark : marks) {
      if (mark >= 0) best = std::max(best, {std::ranges::count(marks, mark), mark});
    }
  }
  return best.second;
}

std::optional<Cell> top_tile(const CellQuestion& question) {
  std::optional<Cell> top;
  question.ask_layers([&](const LayerContent& content, GridPoint at) {
    return any_tile(content, at, [&](const Cell& cell) { return (top = cell).has_value(); });
  });
  return top;
}

const TileInfo& top_info(const CellQuestion& question) {
  const TileInfo* found = &no_info;
  question.ask_tiles([&](const Tileset& /*tileset*/, const TileInfo& info) {
    found = &info;
    return true;
  });
  return *found;
}

const Property& top_property(const CellQuestion& question, std::string_view name) {
  const Property* found = &no_info.properties[name];
  question.ask_tiles([&](const Tileset& /*tileset*/, const TileInfo& info) {
    found = &info.properties[name];
    return found->has_value();
  });
  return *found;
}

const Terrain& top_terrain(const CellQuestion& question) {
  const Terrain* found = &no_terrain;
  question.ask_tiles([&](const Tileset& tileset, const TileInfo& info) {
    const int index = main_terrain(info);
    if (index >= 0) found = &tileset.terrains()[static_cast<std::size_t>(index)];
    return index >= 0;
  });
  return *found;
}

int top_value(const CellQuestion& question) {
  CellWord value = 0;
  question.ask_layers([&](const LayerContent& content, GridPoint at) {
    value = content.int_values.get(at);
    return value != 0;
  });
  return static_cast<int>(value);
}

}  // namespace

Rect detail::cells_near(const Grid& grid, const Box& box) {
  Rect cells;
  for (const Coord x : {box.x, box.right()}) {
    for (const Coord y : {box.y, box.bottom()}) {
      const GridPoint at = grid.cell_at({x, y});
      cells = unite(cells, Rect{at.x, at.y, 1, 1});
    }
  }
  if (grid.orientation == Orientation::orthogonal) return cells;
  return {cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2};
}

std::optional<Cell> Map::cell(GridPoint at, LayerId layer) const {
  return top_tile({*data_, index_of(layer), at});
}

std::optional<Cell> Map::tile_at(Point position, LayerId layer) const {
  return top_tile({*data_, index_of(layer), position});
}

const TileInfo& Map::tile_info(GridPoint at, LayerId layer) const {
  return top_info({*data_, index_of(layer), at});
}

const TileInfo& Map::tile_info_at(Point position, LayerId layer) const {
  return top_info({*data_, index_of(layer), position});
}

const Property& Map::cell_property(GridPoint at, std::string_view name, LayerId layer) const {
  return top_property({*data_, index_of(layer), at}, name);
}

const Property& Map::property_at(Point position, std::string_view name, LayerId layer) const {
  return top_property({*data_, index_of(layer), position}, name);
}

const Terrain& Map::terrain(GridPoint at, LayerId layer) const {
  return top_terrain({*data_, index_of(layer), at});
}

const Terrain& Map::terrain_at(Point position, LayerId layer) const {
  return top_terrain({*data_, index_of(layer), position});
}

int Map::int_value(GridPoint at, LayerId layer) const {
  return top_value({*data_, index_of(layer), at});
}

int Map::int_value_at(Point position, LayerId layer) const {
  return top_value({*data_, index_of(layer), position});
}

std::vector<Map::StackedTile> Map::stack(GridPoint at, LayerId layer) const {
  std::vector<PlacedTile> list;
  read_list(*data_->contents[index_of_one(layer, LayerKind::tiles)], at, list);
  std::vector<StackedTile> tiles;
  for (const PlacedTile& tile : list) {
    if (tile.home != at || tile.shown == PlacedTile::Shown::hidden) continue;
    tiles.push_back({tile.cell, {tile.offset.x, tile.offset.y}, opacity_of(tile)});
  }
  return tiles;
}

void Map::set_stack(GridPoint at, LayerId layer, const std::vector<StackedTile>& tiles) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  std::vector<PlacedTile> placed;
  for (const StackedTile& tile : tiles) {
    if (std::isnan(tile.opacity)) fail(ErrorCode::invalid_argument, "a tile's opacity is NaN");
    require_within(tile.offset, layer_bits, "a tile's offset");
    const auto whole = [](Coord value) { return (value + 0.5).floor(); };
    placed.push_back({.cell = tile.cell,
                      .origin = at,
                      .home = at,
                      .offset = {whole(tile.offset.x), whole(tile.offset.y)},
                      .alpha = static_cast<float>(std::clamp(tile.opacity, 0.0, 1.0)),
                      .index = static_cast<int>(placed.size())});
  }
  set_tiles(data_.edit(), index, at, placed);
}

void Map::set_cell(GridPoint at, LayerId layer, std::optional<Cell> cell) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  const PlacedTile tile{.cell = cell.value_or(Cell(0)), .origin = at, .home = at};
  set_tiles(data_.edit(), index, at, {&tile, cell ? 1U : 0U});
}

void Map::set_int_value(GridPoint at, LayerId layer, int value) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  if (!within(at.x, world_bits - 1) || !within(at.y, world_bits - 1)) {
    fail(ErrorCode::out_of_range, "cell ({}, {}) is beyond 2^29 cells", at.x, at.y);
  }
  if (data_->contents[index]->int_values.get(at) == static_cast<CellWord>(value)) return;
  MapData& data = data_.edit();
  data.contents[index].edit().int_values.set(at, static_cast<CellWord>(value));
  data.cells_changed(index, {at.x, at.y, 1, 1});
}

}  // namespace calque
