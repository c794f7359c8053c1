#pragma once

#include "map/map_data.hpp"

// LDtk puts any number of tiles in a cell, each maybe translucent, off the grid or too large.
//
// A layer draws as many as it can from TileLayers, its planes. A tile that does not fit one is
// loose: a sprite over the planes. So is any later tile in a cell that a loose tile overlaps.
//
// To keep that true under edits, each cell has a list, in drawing order, of the tiles that concern
// it: those that lie in it, overlap it, or came from a rule that matched in it. A change of a tile
// restacks only the cells whose lists hold it. A cell of plain tiles set by hand needs no list, as
// the planes say all there is, so most layers from Tiled have none.
namespace calque::detail {

/// The list of a cell, made up from the planes if it has none.
void read_list(const LayerContent& content, GridPoint at, std::vector<PlacedTile>& list);

/// Every tile of a layer, in drawing order, hidden ones included.
std::vector<PlacedTile> placed_tiles(const LayerContent& content);

/// A tile's position as LDtk saves it.
GridPoint px_of(const LayerContent& content, const PlacedTile& tile);
/// Its alpha as the short decimal number that it was given as.
double opacity_of(const PlacedTile& tile);

/// Where the planes of an LDtk layer lie, for its tiles to be at its pivot.
Point planes_offset_for(const LayerContent& content);

/// An empty plane that shares the tilesets of another.
TileLayer blank_like(const TileLayer& plane, const Grid& grid);

/// Replaces the tiles that lie in a cell. Throws before any change if one cannot be placed.
void set_tiles(MapData& map, std::size_t layer, GridPoint at, std::span<const PlacedTile> tiles);

/// Collects changes to a layer's tiles, and restacks each cell that they touch once.
class StackEditor {
 public:
  /// `level` is the map's bounds without the layer's offset.
  StackEditor(const MapData& map, LayerContent& content, const Box& level);

  /// Gives a tile of an LDtk layer the home and offset for a position as LDtk saves it. One that is
  /// wholly outside the level, or that the tileset lacks, is hidden. Returns false if it is
  /// outside.
  bool locate(PlacedTile& tile, std::array<std::int64_t, 2> px);
  /// Throws unless `add` and `apply` will accept the tile.
  void require_placeable(const PlacedTile& tile) const;
  /// Whether a plane can show the tile.
  bool fits(const PlacedTile& tile) const;

  void add(const PlacedTile& tile);
  /// A tile that is replaced must be removed before the next `apply`.
  void remove(const PlacedTile& tile);
  /// Returns an area around the cells that changed.
  Rect apply();

 private:
  struct Change {
    GridPoint at;
    bool removes = false;
    std::uint32_t tile = 0;  ///< An index into `changed_`.
  };

  bool placed_as_in_ldtk(const PlacedTile& tile) const;
  LooseTile loose_form(const PlacedTile& tile) const;
  Rect overlapped_cells(const PlacedTile& tile) const;
  void note(const PlacedTile& tile, bool removes);
  void merge(std::span<const Change> changes);
  void restack(GridPoint at);
  void show_in_plane(std::size_t plane, GridPoint at, const Cell& cell);

  const MapData& map_;
  LayerContent& content_;
  Box level_;
  std::vector<PlacedTile> changed_;
  std::vector<Change> changes_;
  std::vector<PlacedTile> list_;  // of the cell that is being restacked
};

}  // namespace calque::detail
