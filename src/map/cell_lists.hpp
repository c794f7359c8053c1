#pragma once

#include <array>
#include <calque/tile_layer.hpp>
#include <span>
#include <vector>

#include "core/rects.hpp"
#include "map/sprite_pages.hpp"

namespace calque::detail {

/// Tiles are drawn in this order, which is LDtk's: by rank, the row and column of their origin, and
/// index.
using TileOrder = std::array<int, 4>;

/// A tile with all that LDtk knows of it.
struct PlacedTile {
  /// The rank of a tile that no rule placed. Rules have those from 0 up.
  static constexpr int by_hand = -1;

  enum class Shown : std::uint8_t {
    plane,   ///< In one of its layer's TileLayers, which draw fastest.
    loose,   ///< As a sprite over those.
    hidden,  ///< Not at all: it lies outside the level, or its tileset lacks it.
  };

  Cell cell{0};
  GridPoint origin = {};  ///< The cell where a rule matched, or else the same as `home`.
  GridPoint home = {};    ///< The cell that it lies in most.
  GridPoint offset = {};  ///< In pixels, from its usual place in that cell.
  float alpha = 1;
  int rule = -1;  ///< The uid of the rule that placed it, or -1.
  int rank = by_hand;
  int index = 0;               ///< Among the tiles with its rank and origin.
  Shown shown = Shown::plane;  ///< Unless hidden, this is only kept up in the list of `home`.

  TileOrder order() const { return {rank, origin.y, origin.x, index}; }
  bool is_loose_in(GridPoint at) const { return shown == Shown::loose && home == at; }

  friend bool operator==(const PlacedTile&, const PlacedTile&) = default;
};

/// How a loose tile is drawn.
struct LooseTile {
  Cell cell{0};
  Box box = {};
  float degrees = 0;
  float alpha = 1;

  Box drawn_bounds() const { return turned_bounds(box, degrees); }
  static bool is_text() { return false; }
  void add_to(SpriteLayer& sprites, std::span<const MapTileset> tilesets,
              const TileAnimations& animations) const;
};

/// A list of tiles for any cell, in copy-on-write chunks.
class CellLists {
 public:
  /// Valid until the next change.
  std::span<const PlacedTile> at(GridPoint cell) const {
    const Shared<Chunk>* chunk = chunks_.find(chunk_around(cell));
    return chunk != nullptr ? (*chunk)->list(slot(cell)) : std::span<const PlacedTile>();
  }
  void assign(GridPoint cell, std::span<const PlacedTile> list);

  /// Calls `visit(GridPoint, std::span<const PlacedTile>)` for the cells in `range` that have any.
  template <class Visit>
  void for_each(const Rect& range, Visit visit) const {
    if (range.empty()) return;
    const auto in_chunk = [&](const auto& entry) {
      const Rect part = intersect(range, {entry.key[1] * side, entry.key[0] * side, side, side});
      for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
          const std::span<const PlacedTile> list = entry.value->list(slot({x, y}));
          if (!list.empty()) visit(GridPoint{x, y}, list);
        }
      }
    };
    chunks_.scan_area(chunk_around({range.x, range.y}),
                      chunk_around({range.right() - 1, range.bottom() - 1}), in_chunk);
  }

 private:
  static constexpr int shift = 3;
  static constexpr int side = 1 << shift;

  /// The lists of a square of cells, end to end.
  struct Chunk : Counted {
    std::vector<PlacedTile> tiles;
    std::array<std::uint32_t, std::size_t{side} * side + 1> starts{};

    std::span<const PlacedTile> list(std::size_t slot) const {
      return std::span(tiles).subspan(starts[slot], starts[slot + 1] - starts[slot]);
    }
  };

  static std::array<int, 2> chunk_around(GridPoint cell) {
    return {cell.y >> shift, cell.x >> shift};
  }
  static std::size_t slot(GridPoint cell) {
    return static_cast<std::size_t>((cell.y & (side - 1)) << shift | (cell.x & (side - 1)));
  }

  PagedMap<std::array<int, 2>, Shared<Chunk>> chunks_;
};

}  // namespace calque::detail
