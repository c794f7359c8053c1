#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/stamp_cache.hpp"
#include "cpu/tile_batch.hpp"

namespace calque::detail {

/// Paints parts of batches, on one thread.
class TilePainter {
 public:
  TilePainter(const Kernels& kernels, StampCache& stamps);

  /// Paints `part` of the batch's area, at most `max_run` wide and a band high. `target` and
  /// `beneath` start at that part's corner; `beneath` is the background, or the target itself.
  /// Returns how many tiles it drew that start in that part.
  int paint(const TileBatch& batch, Micros time, const Rect& part, TargetRows target, Rows beneath);

 private:
  /// A shortcut from a cell to its stamp, past the tileset, the animation and the stamp cache.
  struct Shortcut {
    std::uint64_t art = 0;  ///< The layer's number, and which of its four sizes the cell has.
    CellWord word = 0;
    StampRef stamp = 0;
  };
  /// Those of the columns being painted that lie in one column of pages.
  struct PageColumns {
    int page = 0;
    std::uint32_t shown = 0;  ///< A bit for each cell of a page's row that has a strip.
    std::array<std::uint8_t, CellPage::side> stack_of{};
  };
  static constexpr std::size_t shortcut_count = 1 << 14;
  static constexpr std::size_t max_columns = 128;

  int compose(const TileBatch& batch, const Rect& part, TargetRows target, Rows beneath);
  void take_columns(std::span<const Strip> columns, const Rect& part);
  int stack_row(const TileBatch& batch, const Strip& row, const CellRow& cells);
  int blit_row(const BatchLayer& layer, const Strip& row, const CellRow& cells);
  template <class Visit>
  void for_each_stamp(const BatchLayer& layer, const Strip& row, Visit visit);
  StampRef find_stamp(const BatchLayer& layer, CellWord word, Size size);

  const Kernels& kernels_;
  StampCache& stamps_;
  Micros time_ = 0;
  std::uint64_t generation_ = 0;
  std::vector<Shortcut> shortcuts_;
  std::vector<PageColumns> pages_;
  std::array<CellStack, max_columns> stacks_{};
  std::vector<Pixel> unscaled_;  // a part at the tiles' own size, before it is enlarged
};

}  // namespace calque::detail
