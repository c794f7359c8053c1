#pragma once

#include <calque/grid.hpp>
#include <functional>
#include <span>

#include "autotile/wang_set.hpp"

namespace calque::detail {

/// One use of Tiled's terrain brush, in the mode that paints whole cells.
struct WangStroke {
  const WangSet& set;
  std::size_t color = 0;  ///< 0 erases.
  int seed = 0;
  Grid grid;
  Rect limits;  ///< No cell outside these is changed.
  std::function<std::optional<Cell>(GridPoint)> cell_at;
};

struct WangChange {
  GridPoint at;
  std::optional<Cell> cell;
};

/// The tiles that give `cells` the stroke's colour, and that blend them into their neighbours.
/// Where that takes colours in between, it reaches as many cells further.
std::vector<WangChange> solve_wang_stroke(const WangStroke& stroke,
                                          std::span<const GridPoint> cells);

}  // namespace calque::detail
