#include "map/tile_stacks.hpp"

#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/tile_layer_data.hpp"

namespace calque::detail {

namespace {

using Shown = PlacedTile::Shown;

/// More planes would each cost a pass over the view for a few tiles.
constexpr std::size_t max_planes = 8;

/// From a tile's position in LDtk to its near edge. A flip mirrors it about the cell's far edge.
Point ldtk_corner(const LayerContent& content, Flip flip) {
  const int cell = content.grid.cell_size.width;
  const int tile = content.ldtk->tile_side;
  const auto along = [&](double pivot, Flip way) -> Coord {
    if (pivot == 0 && cell == tile) return 0;
    return has_flip(flip, way) ? (1 + pivot) * cell - (1 - pivot) * tile : pivot * (cell - tile);
  };
  return {along(content.ldtk->pivot[0], Flip::horizontal),
          along(content.ldtk->pivot[1], Flip::vertical)};
}

Box ldtk_box(const LayerContent& content, const PlacedTile& tile) {
  const std::int64_t cell = content.grid.cell_size.width;
  const Point corner =
      ldtk_corner(content, tile.cell.flip) +
      Point{tile.home.x * cell + tile.offset.x, tile.home.y * cell + tile.offset.y};
  return {corner.x, corner.y, content.ldtk->tile_side, content.ldtk->tile_side};
}

/// Whether the planes alone say all that there is to know of a tile in this cell's list.
bool is_plain(const PlacedTile& tile, GridPoint at) {
  return tile.rank == PlacedTile::by_hand && tile.rule < 0 && tile.shown == Shown::plane &&
         tile.home == at && tile.origin == at && tile.offset == GridPoint{};
}

}  // namespace

void read_list(const LayerContent& content, GridPoint at, std::vector<PlacedTile>& list) {
  const std::span<const PlacedTile> stored = content.lists.at(at);
  list.assign(stored.begin(), stored.end());
  if (!stored.empty()) return;
  for (const TileLayer& plane : content.planes) {
    const std::optional<Cell> cell = plane.cell(at);
    if (!cell) return;
    list.push_back(
        {.cell = *cell, .origin = at, .home = at, .index = static_cast<int>(list.size())});
  }
}

std::vector<PlacedTile> placed_tiles(const LayerContent& content) {
  std::vector<PlacedTile> tiles;
  if (content.planes.empty()) return tiles;
  std::vector<PlacedTile> list;
  for_each_filled(Access::data(content.planes[0])->cells, all_cells, [&](GridPoint at, CellWord) {
    if (!content.lists.at(at).empty()) return;
    read_list(content, at, list);
    tiles.insert(tiles.end(), list.begin(), list.end());
  });
  content.lists.for_each(all_cells, [&](GridPoint at, std::span<const PlacedTile> stored) {
    std::ranges::copy_if(stored, std::back_inserter(tiles),
                         [&](const PlacedTile& tile) { return tile.home == at; });
  });
  std::ranges::sort(tiles, {}, &PlacedTile::order);
  return tiles;
}

GridPoint px_of(const LayerContent& content, const PlacedTile& tile) {
  const std::int64_t side = content.grid.cell_size.width;
  return {static_cast<int>(tile.home.x * side + tile.offset.x),
          static_cast<int>(tile.home.y * side + tile.offset.y)};
}

double opacity_of(const PlacedTile& tile) { return std::round(double{tile.alpha} * 1e6) / 1e6; }

Point planes_offset_for(const LayerContent& content) {
  // A plane stands its tiles on the bottom of their cells.
  return ldtk_corner(content, Flip::none) -
         Point{0, content.grid.cell_size.height - content.ldtk->tile_side};
}

TileLayer blank_like(const TileLayer& plane, const Grid& grid) {
  TileLayer blank(grid);
  Access::data(blank).edit().tileset_list = Access::data(plane)->tileset_list;
  return blank;
}

void set_tiles(MapData& map, std::size_t layer, GridPoint at, std::span<const PlacedTile> tiles) {
  LayerContent& content = map.contents[layer].edit();
  StackEditor editor(map, content, {});
  for (const PlacedTile& tile : tiles) editor.require_placeable(tile);

  const std::optional<Cell> old_top = content.planes[0].cell(at);
  const bool simple = content.planes.size() == 1 && content.lists.at(at).empty() &&
                      (tiles.empty() || (tiles.size() == 1 && editor.fits(tiles[0])));
  if (simple) {
    content.planes[0].set_cell(at, tiles.empty() ? std::nullopt : std::optional(tiles[0].cell));
    if (old_top || !tiles.empty()) map.cells_changed(layer, {at.x, at.y, 1, 1});
  } else {
    std::vector<PlacedTile> old;
    read_list(content, at, old);
    for (const PlacedTile& tile : old) {
      if (tile.home == at) editor.remove(tile);
    }
    for (const PlacedTile& tile : tiles) editor.add(tile);
    map.cells_changed(layer, editor.apply());
  }
  if (content.gaps.get(at) != 0) content.gaps.set(at, 0);
}

StackEditor::StackEditor(const MapData& map, LayerContent& content, const Box& level)
    : map_(map), content_(content), level_(level) {}

bool StackEditor::placed_as_in_ldtk(const PlacedTile& tile) const {
  return content_.ldtk && tile.cell.tileset == content_.ldtk->tileset &&
         tile.cell.flip < Flip::diagonal;
}

bool StackEditor::locate(PlacedTile& tile, std::array<std::int64_t, 2> px) {
  const std::int64_t side = content_.grid.cell_size.width;
  const auto cell_of = [&](std::int64_t position) {
    return static_cast<int>(
        std::clamp<std::int64_t>(floor_div(position + side / 2, side), -(1 << 29), 1 << 29));
  };
  const bool in_origin = px[0] == tile.origin.x * side && px[1] == tile.origin.y * side;
  tile.home = in_origin ? tile.origin : GridPoint{cell_of(px[0]), cell_of(px[1])};
  tile.offset = {static_cast<int>(px[0] - tile.home.x * side),
                 static_cast<int>(px[1] - tile.home.y * side)};
  const Box box = ldtk_box(content_, tile);
  const bool inside = box.overlaps(level_);
  content_.clipped |= inside && unite(box, level_) != level_;
  const bool exists = data_of(map_.tiles_of(tile.cell)).find(tile.cell.id) != nullptr;
  tile.shown = inside && exists ? Shown::plane : Shown::hidden;
  return inside;
}

bool StackEditor::fits(const PlacedTile& tile) const {
  if (tile.alpha != 1) return false;
  if (!placed_as_in_ldtk(tile)) return tile.offset == GridPoint{};
  return content_.ldtk->tile_side <= content_.grid.cell_size.width &&
         ldtk_corner(content_, tile.cell.flip) + Point{tile.offset.x, tile.offset.y} ==
             ldtk_corner(content_, Flip::none);
}

LooseTile StackEditor::loose_form(const PlacedTile& tile) const {
  if (placed_as_in_ldtk(tile)) return {tile.cell, ldtk_box(content_, tile), 0, tile.alpha};
  const Tile* art = data_of(map_.tiles_of(tile.cell)).find(tile.cell.id);
  const auto [box, flip, degrees] =
      Access::data(content_.planes[0])->place(art != nullptr ? *art : Tile(), tile.cell.flip);
  return {Cell(tile.cell.id, flip, tile.cell.tileset),
          box.moved(content_.grid.cell_box(tile.home).position() + content_.planes_offset +
                    Point{tile.offset.x, tile.offset.y}),
          degrees, tile.alpha};
}

void StackEditor::require_placeable(const PlacedTile& tile) const {
  const TileLayer& plane = content_.planes[0];
  plane.tileset(tile.cell.tileset).tile(tile.cell.id);  // throws unless both exist
  // A plane checks a cell's position itself. A loose tile is a sprite, with less room.
  if (!fits(tile) || tile.index > 0 || !content_.lists.at(tile.home).empty()) {
    require_within(loose_form(tile).box.position(), layer_bits, "a stacked tile's position");
  }
}

/// Where a later tile must be loose too, to lie over this one. A layer whose tiles are larger than
/// its cells has nothing in planes, and tiles that LDtk did not place just lie over the planes.
Rect StackEditor::overlapped_cells(const PlacedTile& tile) const {
  const std::int64_t side = content_.grid.cell_size.width * Coord::steps_per_pixel;
  if (tile.shown == Shown::hidden || !placed_as_in_ldtk(tile) ||
      content_.ldtk->tile_side > content_.grid.cell_size.width || fits(tile)) {
    return {};
  }
  const Box box = ldtk_box(content_, tile);
  const auto cell_of = [&](std::int64_t steps) { return static_cast<int>(floor_div(steps, side)); };
  const GridPoint first{cell_of(box.x.steps()), cell_of(box.y.steps())};
  return {first.x, first.y, cell_of(box.right().steps() - 1) + 1 - first.x,
          cell_of(box.bottom().steps() - 1) + 1 - first.y};
}

void StackEditor::note(const PlacedTile& tile, bool removes) {
  const auto index = static_cast<std::uint32_t>(changed_.size());
  changed_.push_back(tile);
  if (tile.shown == Shown::loose) changed_.back().shown = Shown::plane;  // until it is restacked
  const Rect overlapped = overlapped_cells(tile);
  for (int y = overlapped.y; y < overlapped.bottom(); ++y) {
    for (int x = overlapped.x; x < overlapped.right(); ++x)
      changes_.push_back({{x, y}, removes, index});
  }
  if (!overlapped.contains(tile.home)) changes_.push_back({tile.home, removes, index});
  if (tile.origin != tile.home && !overlapped.contains(tile.origin)) {
    changes_.push_back({tile.origin, removes, index});
  }
}

void StackEditor::add(const PlacedTile& tile) { note(tile, false); }

void StackEditor::remove(const PlacedTile& tile) {
  note(tile, true);
  content_.loose.erase(tile.order());
}

Rect StackEditor::apply() {
  const auto by_cell = [](const Change& a, const Change& b) {
    return std::tie(a.at.y, a.at.x, a.tile) < std::tie(b.at.y, b.at.x, b.tile);
  };
  if (!std::ranges::is_sorted(changes_, by_cell)) std::ranges::sort(changes_, by_cell);
  Rect changed;
  for (auto first = changes_.begin(); first != changes_.end();) {
    const GridPoint at = first->at;
    const auto end =
        std::find_if(first, changes_.end(), [&](const Change& one) { return one.at != at; });
    read_list(content_, at, list_);
    merge({first, end});
    restack(at);
    changed = unite(changed, Rect{at.x, at.y, 1, 1});
    first = end;
  }
  changes_.clear();
  changed_.clear();
  return changed;
}

void StackEditor::merge(std::span<const Change> changes) {
  constexpr int removed = INT_MIN;
  bool any_removed = false;
  for (const Change& change : changes) {
    if (!change.removes) continue;
    const TileOrder order = changed_[change.tile].order();
    const auto found = std::ranges::lower_bound(list_, order, {}, &PlacedTile::order);
    if (found == list_.end() || found->order() != order) continue;
    found->rule = removed;
    any_removed = true;
  }
  if (any_removed)
    std::erase_if(list_, [](const PlacedTile& tile) { return tile.rule == removed; });
  for (const Change& change : changes) {
    if (!change.removes) list_.push_back(changed_[change.tile]);
  }
  if (list_.size() > 1) std::ranges::sort(list_, {}, &PlacedTile::order);
}

void StackEditor::show_in_plane(std::size_t plane, GridPoint at, const Cell& cell) {
  if (plane == content_.planes.size())
    content_.planes.push_back(blank_like(content_.planes[0], content_.grid));
  content_.planes[plane].set_cell(at, cell);
}

void StackEditor::restack(GridPoint at) {
  std::size_t planes = 0;
  bool covered = false;
  bool occupied = false;
  for (PlacedTile& tile : list_) {
    occupied |= tile.home == at;
    if (tile.shown == Shown::hidden) continue;
    if (tile.home != at) {
      covered = covered || overlapped_cells(tile).contains(at);
      continue;
    }
    // A tileset that was swapped in may lack the tile, which only a sprite can then stand for.
    const bool exists = data_of(map_.tiles_of(tile.cell)).find(tile.cell.id) != nullptr;
    covered = covered || planes == max_planes || !exists || !fits(tile);
    if (covered && tile.shown != Shown::loose) {
      const LooseTile loose = loose_form(tile);
      require_within(loose.box.position(), layer_bits, "a stacked tile's position");
      content_.loose.put(tile.order(), loose);
    }
    if (!covered && tile.shown == Shown::loose) content_.loose.erase(tile.order());
    if (!covered) show_in_plane(planes++, at, tile.cell);
    tile.shown = covered ? Shown::loose : Shown::plane;
  }
  for (; planes < content_.planes.size() && content_.planes[planes].cell(at); ++planes) {
    content_.planes[planes].set_cell(at, {});
  }
  if (!occupied && content_.gaps.get(at) != 0) content_.gaps.set(at, 0);
  if (std::ranges::all_of(list_, [&](const PlacedTile& tile) { return is_plain(tile, at); }))
    list_.clear();
  content_.lists.assign(at, list_);
}

}  // namespace calque::detail
