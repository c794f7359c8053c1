#pragma once

#include <calque/detail/shared.hpp>
#include <calque/flip.hpp>
#include <calque/grid.hpp>
#include <calque/tileset.hpp>
#include <concepts>
#include <optional>

namespace calque {

namespace detail {
struct TileLayerData;
}

/// What a cell shows: `Cell(7)` is tile 7 of the first tileset, and `Cell(7, Flip::none, 1)` that
/// of the second. Each tileset counts its ids from 0, as Tiled's tileset editor shows them.
struct Cell {
  template <std::integral Id>
  constexpr explicit Cell(Id tile_id, Flip flips = Flip::none, int tileset_index = 0)
      : id(static_cast<int>(tile_id)), flip(flips), tileset(tileset_index) {}

  int id;
  Flip flip;
  int tileset;  ///< Which of the layer's tilesets `id` belongs to.

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

/// An unbounded grid of cells, each showing a tile. Drawing it costs what is in view, whatever its
/// size.
///
///     TileLayer ground(Tileset(load_image("ground.png"), {.tile_size = {16, 16}}));
///     ground.fill({0, 0, 100, 100}, Cell(grass));
///     ground.set_cell({3, 4}, Cell(rock, Flip::horizontal));
///     frame.draw(ground);
///
/// A value: copies are O(1), independent, and may be used on different threads.
class TileLayer {
 public:
  static constexpr int max_tilesets = 511;

  /// No tilesets yet, and an orthogonal grid of 16 px unless one is given.
  TileLayer() : TileLayer(Grid{}) {}
  explicit TileLayer(const Grid& grid);
  /// An orthogonal grid of the tileset's tile size.
  explicit TileLayer(const Tileset& tileset);
  TileLayer(const Tileset& tileset, const Grid& grid);

  const Grid& grid() const;

  int tileset_count() const;
  /// Valid until this layer is changed.
  const Tileset& tileset(int index = 0) const;
  /// Returns the new tileset's index, for `Cell::tileset`.
  int add_tileset(const Tileset& tileset);
  /// Swaps the art and keeps the cells. Those whose id the new tileset lacks draw nothing.
  void set_tileset(int index, const Tileset& tileset);

  std::optional<Cell> cell(GridPoint at) const;
  /// `std::nullopt` empties the cell. Cells may lie up to 2^30 pixels from the grid's origin.
  void set_cell(GridPoint at, std::optional<Cell> cell);
  /// Sets every cell of an area.
  void fill(const Rect& cells, std::optional<Cell> cell);
  /// An area that holds every cell that was ever set.
  Rect cell_bounds() const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::TileLayerData> data_;
};

}  // namespace calque
