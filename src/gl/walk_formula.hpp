#pragma once

#include "plan/cell_walk.hpp"

namespace calque::detail::gl {

/// A CellWalk as a formula, so that a vertex can find its cell from its own number. Cell `i` of run
/// `r` is `first + i * step + r % 2 * odd_run + r / 2 * two_runs`, counted from the corner of the
/// walk's range. It has every cell of the walk in the same order, and some outside the range.
struct WalkFormula {
  WalkFormula(const CellWalk& walk, Orientation orientation);

  GridPoint first;
  GridPoint step;
  GridPoint odd_run;
  GridPoint two_runs;
  int run_length = 0;
  int run_count = 0;
};

}  // namespace calque::detail::gl
