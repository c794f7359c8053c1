#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/lattice.hpp"
#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Paints parts of lattices, on one thread.
class LatticePainter {
 public:
  LatticePainter(const Kernels& kernels, StampCache& stamps);

  /// Paints `part` of the lattice's area, at most `max_run` wide and a band high. `target` and
  /// `beneath` start at that part's corner; `beneath` is the background, or the target itself.
  /// Returns how many tiles it drew that start in that part.
  int paint(const Lattice& lattice, Micros time, const Rect& part, TargetRows target, Rows beneath);

 private:
  /// A shortcut from a cell to its stamp, past the tileset, the animation and the stamp cache.
  struct Shortcut {
    std::uint64_t look = 0;
    CellWord word = 0;
    StampRef stamp = 0;
  };
  /// Those of the columns being painted that lie in one column of pages.
  struct PageColumns {
    int page = 0;
    std::uint32_t shown = 0;  ///< A bit for each cell of a page's row that has a lane.
    std::array<std::uint8_t, CellPage::side> stack_of{};
  };
  static constexpr std::size_t shortcut_count = 1 << 14;
  static constexpr std::size_t max_columns = 128;

  int compose(const Lattice& lattice, const Rect& part, TargetRows target, Rows beneath);
  void take_columns(std::span<const Lane> columns, const Rect& part);
  void stack_layer(const LatticeLayer& layer, const Lane& row);
  StampRef find_stamp(const LatticeLayer& layer, CellWord word, Size size);

  const Kernels& kernels_;
  StampCache& stamps_;
  Micros time_ = 0;
  std::uint64_t generation_ = 0;
  std::vector<Shortcut> shortcuts_;
  std::vector<PageColumns> pages_;
  std::array<CellStack, max_columns> stacks_{};
  std::vector<Pixel> small_;  // a part at the tiles' own size, before it is enlarged
};

}  // namespace calque::detail
