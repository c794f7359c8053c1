#include <algorithm>
#include <array>

#include "core/parse.hpp"
#include "core/reach.hpp"
#include "core/tileset_data.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

const TileInfo no_info;
const Terrain no_terrain;

/// Calls `visit(const LayerContent&, GridPoint)` for one layer, or for all from the top down, until
/// it returns true. With all, `at` is in the map's grid, which an LDtk layer may not share.
template <class Visit>
void ask_layers(const MapData& map, std::optional<std::size_t> only, GridPoint at, Visit visit) {
  if (only) {
    visit(*map.contents[*only], at);
    return;
  }
  for (std::size_t layer = map.layers.size(); layer-- > 0;) {
    if (map.layers[layer].kind != LayerKind::tiles) continue;
    const LayerContent& content = *map.contents[layer];
    const bool same = content.grid.cell_size == map.grid.cell_size;
    if (visit(content, same ? at : content.grid.cell_at(map.grid.cell_box(at).center()))) return;
  }
}

/// The same for each tile that exists, with `visit(const Tileset&, const TileInfo&)`.
template <class Visit>
void ask_tiles(const MapData& map, std::optional<std::size_t> only, GridPoint at, Visit visit) {
  ask_layers(map, only, at, [&](const LayerContent& content, GridPoint own) {
    return any_tile(content, own, [&](const Cell& cell) {
      const Tileset& tileset = map.tiles_of(cell);
      return cell.id < tileset.tile_count() && visit(tileset, tileset.tile_info(cell.id));
    });
  });
}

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

std::size_t detail::mark_under(std::size_t direction, Flip flip) {
  if (has_flip(flip, Flip::vertical)) direction = (12 - direction) % 8;
  if (has_flip(flip, Flip::horizontal)) direction = (8 - direction) % 8;
  return has_flip(flip, Flip::diagonal) ? (14 - direction) % 8 : direction;
}

std::optional<Cell> Map::cell(GridPoint at, LayerId layer) const {
  std::optional<Cell> top;
  ask_layers(*data_, index_of(layer), at, [&](const LayerContent& content, GridPoint own) {
    return any_tile(content, own, [&](const Cell& cell) { return (top = cell).has_value(); });
  });
  return top;
}

void Map::set_cell(GridPoint at, LayerId layer, std::optional<Cell> cell) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  LayerContent& content = data_.edit().contents[index].edit();
  content.planes[0].set_cell(at, cell);
  for (std::size_t i = 1; i < content.planes.size(); ++i) content.planes[i].set_cell(at, {});
  while (const auto loose = content.loose.extract(at)) {
    content.loose_sprites.remove_sprite(loose.mapped().sprite);
  }
  if (content.gaps.get(at) != 0) content.gaps.set(at, 0);
}

const TileInfo& Map::tile_info(GridPoint at, LayerId layer) const {
  const TileInfo* found = &no_info;
  ask_tiles(*data_, index_of(layer), at, [&](const Tileset& /*tileset*/, const TileInfo& info) {
    found = &info;
    return true;
  });
  return *found;
}

const Property& Map::cell_property(GridPoint at, std::string_view name, LayerId layer) const {
  const Property* found = &no_info.properties[name];
  ask_tiles(*data_, index_of(layer), at, [&](const Tileset& /*tileset*/, const TileInfo& info) {
    found = &info.properties[name];
    return found->has_value();
  });
  return *found;
}

const Terrain& Map::terrain(GridPoint at, LayerId layer) const {
  const Terrain* found = &no_terrain;
  ask_tiles(*data_, index_of(layer), at, [&](const Tileset& tileset, const TileInfo& info) {
    const int index = main_terrain(info);
    if (index >= 0) found = &tileset.terrains()[static_cast<std::size_t>(index)];
    return index >= 0;
  });
  return *found;
}

int Map::int_value(GridPoint at, LayerId layer) const {
  CellWord value = 0;
  ask_layers(*data_, index_of(layer), at, [&](const LayerContent& content, GridPoint own) {
    value = content.int_values.get(own);
    return value != 0;
  });
  return static_cast<int>(value);
}

void Map::set_int_value(GridPoint at, LayerId layer, int value) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  if (!within(at.x, far_reach - 1) || !within(at.y, far_reach - 1)) {
    fail(ErrorCode::out_of_range, "cell ({}, {}) is beyond 2^29 cells", at.x, at.y);
  }
  data_.edit().contents[index].edit().int_values.set(at, static_cast<CellWord>(value));
}

}  // namespace calque
