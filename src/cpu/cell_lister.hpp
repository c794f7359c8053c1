#pragma once

#include <array>

#include "cpu/piece_list.hpp"

namespace calque::detail {

/// Lists the cells of a layer that cannot join a TileBatch, such as one of diamonds or tall trees.
/// It looks each kind of cell up once, and only places the others of that kind.
class CellLister {
 public:
  /// Whether a draw is a tile layer that this can list.
  static bool suits(const Draw& draw) { return draw.tiles() != nullptr && !draw.state.effect; }

  /// Adds the cells that meet `view`, which is that of `pieces`.
  void add(const Draw& draw, Micros time, const Rect& view, PieceList& pieces);

 private:
  struct KnownCell {
    std::uint64_t draw = 0;  ///< Which call of `add` met it.
    CellWord word = 0;
    Box box;  ///< From its cell's corner.
    /// At a zoom that is not whole, a tile has two widths and two heights.
    std::array<std::optional<std::uint32_t>, 4> styles;
  };

  /// Adds a cell the long way, and remembers it in `known`.
  void look_up(const Draw& draw, GridPoint at, CellWord word, KnownCell& known,
               PieceList& pieces) const;

  Micros time_ = 0;
  Rect area_;  // the view, within the draw's clip
  std::uint64_t draw_count_ = 0;
  std::array<KnownCell, 512> known_{};
};

}  // namespace calque::detail
