#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/hash.hpp"
#include "core/rects.hpp"
#include "core/tile_layer_data.hpp"

namespace calque {

using namespace detail;

bool TilesetList::animates_between(Micros a, Micros b) const {
  if (a == b) return false;
  for (const Tileset& tileset : tilesets) {
    for (const auto& [id, timeline] : data_of(tileset).timelines) {
      if (timeline.step_at(a, true) != timeline.step_at(b, true)) return true;
    }
  }
  return false;
}

TilePlacement TileLayerData::place(const Tile& tile, Flip flip) const {
  Point size = tile.size.value_or(Point{tile.source.width, tile.source.height});
  const bool hexagonal = grid.orientation == Orientation::hexagonal;
  const Flip mirrors = static_cast<Flip>(static_cast<int>(flip) & (hexagonal ? 3 : 7));
  if (has_flip(mirrors, Flip::diagonal)) std::swap(size.x, size.y);

  TilePlacement placement{{tile.offset.x, tile.offset.y + layout.height() - size.y, size.x, size.y},
                          mirrors};
  if (tile.keep_aspect) {
    Size picture = tile.source.size();
    if (has_flip(mirrors, Flip::diagonal)) std::swap(picture.width, picture.height);
    placement.box = fitted(picture, placement.box);
  }
  if (hexagonal && has_flip(flip, Flip::turn_60)) placement.degrees += 60;
  if (hexagonal && has_flip(flip, Flip::turn_120)) placement.degrees += 120;
  return placement;
}

namespace {

void measure_overhang(TileLayerData& layer) {
  layer.overhang = {0, 0, layer.layout.width(), layer.layout.height()};
  layer.regular = layer.grid.orientation == Orientation::orthogonal;
  if (!layer.irregular) return;
  for (const IrregularTiles::Kind& kind : layer.irregular->kinds) {
    layer.overhang = unite(layer.overhang, kind.box);
    layer.regular = false;
  }
}

void count_tile(TileLayerData& layer, const Tile* tile, Flip flip, std::int64_t cells) {
  if (tile == nullptr || tile->image.empty()) return;
  auto [box, mirrors, degrees] = layer.place(*tile, flip);
  if (degrees != 0) {
    const Coord radius = Point{box.width, box.height}.length() / 2 + 1;
    box = {box.center().x - radius, box.center().y - radius, radius * 2, radius * 2};
  }
  Size texels = tile->source.size();
  if (has_flip(mirrors, Flip::diagonal)) std::swap(texels.width, texels.height);
  if (texels == layer.grid.cell_size &&
      box == Box{0, 0, layer.layout.width(), layer.layout.height()})
    return;

  if (!layer.irregular.edit().count(box, cells)) return;
  if (cells < 0) return measure_overhang(layer);
  layer.overhang = unite(layer.overhang, box);
  layer.regular = false;
}

/// Counts everything that a word can show, for this many cells. A negative number takes them away.
void count_cells(TileLayerData& layer, CellWord word, std::int64_t cells) {
  if (word == 0) return;
  const Cell cell = unpack(word);
  const TilesetData& tileset = (*layer.tileset_list)[cell.tileset];
  const Tile* tile = tileset.find(cell.id);
  if (tile == nullptr) return;
  count_tile(layer, tile, cell.flip, cells);
  for (const TileStep& step : tile->animation)
    count_tile(layer, tileset.find(step.id), cell.flip, cells);
}

/// Counts many words at once. Most repeat, and are measured only once.
class CellCounter {
 public:
  explicit CellCounter(TileLayerData& layer) : layer_(layer) {}

  void add(std::span<const CellWord> words) {
    for (const CellWord word : words) {
      if (word == 0) continue;
      Tally& tally = tallies_[hash_of(word) % tallies_.size()];
      if (tally.word != word) {
        count_cells(layer_, tally.word, tally.cells);
        tally = {word, 0};
      }
      ++tally.cells;
    }
  }
  void finish() {
    for (const Tally& tally : tallies_) count_cells(layer_, tally.word, tally.cells);
  }

 private:
  struct Tally {
    CellWord word = 0;
    std::int64_t cells = 0;
  };
  TileLayerData& layer_;
  std::array<Tally, 1024> tallies_{};
};

void require_reachable(const TileLayerData& layer, GridPoint at) {
  constexpr int limit = 1 << 29;  // keeps the width of any bounds in an int
  const Point corner = layer.layout.corner(at) - layer.grid.origin;
  if (std::min(at.x, at.y) < -limit || std::max(at.x, at.y) > limit ||
      !within(corner.x, world_bits) || !within(corner.y, world_bits)) {
    fail(ErrorCode::out_of_range, "cell ({}, {}) is beyond 2^29 cells or 2^30 pixels", at.x, at.y);
  }
}

Grid grid_for(const Tileset& tileset) {
  return tileset.tile_size() == Size{} ? Grid{} : Grid{.cell_size = tileset.tile_size()};
}

}  // namespace

void TileLayerData::load(const Rect& area, std::span<const CellWord> words) {
  if (area.empty()) return;
  require_reachable(*this, {area.x, area.y});
  for (const int x : {area.x, area.right() - 1}) {
    for (const int y : {area.y, area.bottom() - 1}) require_reachable(*this, {x, y});
  }
  bounds = unite(bounds, cells.load(area, words));

  CellCounter counter(*this);
  counter.add(words);
  counter.finish();
}

TileLayer::TileLayer(const Grid& grid) {
  require_valid(grid);
  TileLayerData& data = data_.edit();
  data.grid = grid;
  data.layout = Layout(grid);
  measure_overhang(data);
}

TileLayer::TileLayer(const Tileset& tileset) : TileLayer(tileset, grid_for(tileset)) {}

TileLayer::TileLayer(const Tileset& tileset, const Grid& grid) : TileLayer(grid) {
  add_tileset(tileset);
}

const Grid& TileLayer::grid() const { return data_->grid; }

int TileLayer::tileset_count() const {
  return static_cast<int>(data_->tileset_list->tilesets.size());
}

const Tileset& TileLayer::tileset(int index) const {
  if (index < 0 || index >= tileset_count()) {
    fail(ErrorCode::out_of_range, "tileset {} is outside a layer of {} tilesets", index,
         tileset_count());
  }
  return data_->tileset_list->tilesets[static_cast<std::size_t>(index)];
}

int TileLayer::add_tileset(const Tileset& tileset) {
  if (tileset_count() == max_tilesets) {
    fail(ErrorCode::limit, "a layer holds at most {} tilesets", max_tilesets);
  }
  data_.edit().tileset_list.edit().tilesets.push_back(tileset);
  return tileset_count() - 1;
}

void TileLayer::set_tileset(int index, const Tileset& tileset) {
  if (Access::data(this->tileset(index)) == Access::data(tileset)) return;
  TileLayerData& data = data_.edit();
  data.tileset_list.edit().tilesets[static_cast<std::size_t>(index)] = tileset;
  data.irregular = {};
  measure_overhang(data);
  CellCounter counter(data);
  data.cells.for_each_page(
      [&](GridPoint, const Shared<CellPage>& page) { counter.add(page->words); });
  counter.finish();
}

std::optional<Cell> TileLayer::cell(GridPoint at) const {
  const CellWord word = data_->cells.get(at);
  return word != 0 ? std::optional(unpack(word)) : std::nullopt;
}

void TileLayer::set_cell(GridPoint at, std::optional<Cell> cell) {
  if (cell) {
    tileset(cell->tileset).tile(cell->id);  // throws unless both exist
    require_reachable(*data_, at);
  }
  const CellWord word = cell ? pack(*cell) : 0;
  const CellWord old_word = data_->cells.get(at);
  if (old_word == word) return;  // the page stays shared, so nothing is redrawn

  TileLayerData& data = data_.edit();
  data.cells.set(at, word);
  if (cell) data.bounds = unite(data.bounds, Rect{at.x, at.y, 1, 1});
  count_cells(data, word, 1);
  if (data.irregular) count_cells(data, old_word, -1);
}

void TileLayer::fill(const Rect& cells, std::optional<Cell> cell) {
  const auto fill_each = [&](const Rect& area) {
    for (int row = 0; row < area.height; ++row) {
      for (int column = 0; column < area.width; ++column) {
        set_cell({area.x + column, area.y + row}, cell);
      }
    }
  };
  if (cell) return fill_each(cells);

  // Only the pages that exist have anything to empty.
  const Rect area = intersect(cells, cell_bounds());
  std::vector<Rect> parts;
  for_each_page(data_->cells, area, [&](GridPoint at, const Shared<CellPage>& /*page*/) {
    parts.push_back(intersect(cells_of_page(at), area));
  });
  for (const Rect& part : parts) fill_each(part);
}

Rect TileLayer::cell_bounds() const { return data_->bounds; }

}  // namespace calque
