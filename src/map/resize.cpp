// Gives a map another size, by moving what each layer holds into a new one.
#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/layout.hpp"
#include "core/tile_layer_data.hpp"
#include "map/extent.hpp"
#include "map/tile_stacks.hpp"

namespace calque {

using namespace detail;

namespace {

/// How many cells of `side` it takes to cover some pixels.
int cells_covering(Coord pixels, int side) {
  return static_cast<int>(std::max<std::int64_t>(-floor_div(-pixels.ceil(), side), 0));
}

/// A layer on `grid` that holds nothing yet, and is otherwise like `old`.
Shared<LayerContent> empty_like(const LayerContent& old, const Grid& grid) {
  Shared<LayerContent> shared;
  LayerContent& content = shared.edit();
  content.grid = grid;
  content.parallax_origin = old.parallax_origin;
  content.clipped = old.clipped;
  content.tinted = old.tinted;
  content.planes_offset = old.planes_offset;
  content.ldtk = old.ldtk;
  content.pattern = old.pattern;
  content.gap = old.gap;
  content.source_layer = old.source_layer;
  if (!old.planes.empty()) content.planes.push_back(blank_like(old.planes[0], grid));
  return shared;
}

/// Copies the cells of a store that land in `kept`.
void move_words(const CellStore& from, CellStore& to, GridPoint shift, const Rect& kept) {
  for_each_filled(from, moved(kept, -shift.x, -shift.y),
                  [&](GridPoint at, CellWord word) { to.set(at + shift, word); });
}

void move_tiles(const MapData& map, const LayerContent& old, LayerContent& content, GridPoint shift,
                const Rect& kept) {
  StackEditor editor(map, content, {});
  std::vector<PlacedTile> list;
  const auto move_cell = [&](GridPoint at) {
    read_list(old, at, list);
    for (PlacedTile tile : list) {
      if (tile.home != at) continue;
      tile.origin = tile.origin + shift;
      tile.home = at + shift;
      editor.add(tile);
    }
    editor.apply();
  };
  const Rect from = moved(kept, -shift.x, -shift.y);
  for_each_filled(Access::data(old.planes[0])->cells, from, [&](GridPoint at, CellWord /*word*/) {
    if (old.lists.at(at).empty()) move_cell(at);
  });
  old.lists.for_each(from, [&](GridPoint at, std::span<const PlacedTile>) { move_cell(at); });
}

/// `cells` is how far the map's own grid shifts, and `pixels` the same as a distance.
void move_layer_content(MapData& map, std::size_t layer, const LayerContent& old, GridPoint cells,
                        Point pixels) {
  MapLayer& settings = map.layers[layer];
  LayerContent& content = map.contents[layer].edit();
  content.objects.set_top_down(settings.top_down);
  old.objects.for_each({}, [&](StoredObject stored) {
    stored.object.shape.box = stored.object.shape.box.moved(pixels);
    content.objects.put(std::move(stored));
  });
  if (settings.kind == LayerKind::image) settings.offset += pixels;
  if (settings.kind != LayerKind::tiles) return;

  if (content.ldtk) {
    // A layer with cells of another size moves by whole ones, and its offset takes the rest.
    const int side = content.grid.cell_size.width;
    cells = {pixels.x.floor() / side, pixels.y.floor() / side};
    const Point rest{pixels.x.floor() % side, pixels.y.floor() % side};
    settings.offset += rest;
    const Point own = content.ldtk->own_offset += rest;
    content.ldtk->cells = {cells_covering(map.bounds.width - own.x, side),
                           cells_covering(map.bounds.height - own.y, side)};
  }
  const Rect kept = content.ldtk ? whole(content.ldtk->cells) : map.cell_bounds;
  move_words(old.int_values, content.int_values, cells, kept);
  // An auto-layer gets its tiles from its rules.
  if (content.ldtk && content.ldtk->rules) return;
  move_tiles(map, old, content, cells, kept);
  move_words(old.gaps, content.gaps, cells, kept);
}

}  // namespace

void Map::resize(Size cells, GridPoint shift) {
  constexpr int most = 1 << 29;
  if (std::min(cells.width, cells.height) < 1 || std::max(cells.width, cells.height) > most) {
    fail(ErrorCode::out_of_range, "a map cannot be {} x {} cells: each side is from 1 to 2^29",
         cells.width, cells.height);
  }
  if (std::min(shift.x, shift.y) < -most || std::max(shift.x, shift.y) > most) {
    fail(ErrorCode::out_of_range, "the shift ({}, {}) is beyond 2^29 cells", shift.x, shift.y);
  }
  Map resized = *this;
  MapData& map = resized.data_.edit();
  map.grid.origin = origin_for(map.grid, cells.height);
  require_valid(map.grid);
  map.cell_bounds = whole(cells);
  map.bounds = bounds_of(map.grid, map.cell_bounds);
  // By twice the shift, which keeps a staggered grid's half cells out of it.
  const Point pixels =
      (map.grid.cell_box(shift + shift).position() - map.grid.cell_box({}).position()) / 2 +
      map.grid.origin - data_->grid.origin;
  require_within(pixels, world_bits, "the shift");

  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    const LayerContent& old = *data_->contents[layer];
    Grid grid = old.grid;
    grid.origin = map.grid.origin;
    map.contents[layer] = empty_like(old, grid);
    if (map.format == MapFormat::ldtk && old.parallax_origin != Point{}) {
      map.contents[layer].edit().parallax_origin = map.bounds.center();
    }
    move_layer_content(map, layer, old, shift, pixels);
  }
  map.layers_changed();
  resized.run_rules();
  *this = resized;
}

Map Map::emptied(Size cells) const {
  Map level = *this;
  for (Shared<LayerContent>& content : level.data_.edit().contents) {
    content = empty_like(*content, content->grid);
  }
  level.resize(cells);
  return level;
}

}  // namespace calque
