#pragma once

#include <calque/tile_layer.hpp>
#include <vector>

#include "core/cell_store.hpp"
#include "core/irregular_tiles.hpp"
#include "core/layout.hpp"
#include "core/tileset_data.hpp"

namespace calque::detail {

/// A layer's tilesets. Edits of cells leave it alone, so its address identifies the layer's art.
struct TilesetList : Counted {
  std::vector<Tileset> tilesets;

  const TilesetData& operator[](int index) const {
    return data_of(tilesets[static_cast<std::size_t>(index)]);
  }
  /// Whether any tile shows differently at the two times.
  bool animates_between(Micros a, Micros b) const;
};

/// Where a tile lies in its cell, and how it is turned.
struct TilePlacement {
  Box box;  ///< From the top-left corner of the cell's box, before `degrees`.
  Flip flip = Flip::none;
  float degrees = 0;  ///< Clockwise about the centre; only hexagonal grids give any.
};

struct TileLayerData : Counted {
  Grid grid;
  Layout layout;
  Shared<TilesetList> tileset_list = Shared<TilesetList>::make();
  CellStore cells;
  Rect bounds;
  /// From a cell's corner: a box around every tile that this layer shows.
  Box overhang;
  /// Whether each of those tiles is its cell exactly, pixel for pixel, on an orthogonal grid.
  bool regular = true;
  Shared<IrregularTiles> irregular;  ///< What those two are measured from.

  /// What a cell that is not empty shows at this time. Null when that is nothing.
  const Tile* shown(const Cell& cell, Micros time) const {
    const Tile* tile = (*tileset_list)[cell.tileset].shown(cell.id, time);
    return tile != nullptr && !tile->image.empty() ? tile : nullptr;
  }

  TilePlacement place(const Tile& tile, Flip flip) const;

  /// Sets many cells at once, from an area's words row by row. Empty words change nothing, and the
  /// others must name tiles that exist.
  void load(const Rect& area, std::span<const CellWord> words);
};

}  // namespace calque::detail
