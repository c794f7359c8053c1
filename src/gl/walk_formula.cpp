#include "gl/walk_formula.hpp"

#include <algorithm>
#include <climits>

namespace calque::detail::gl {

namespace {

GridPoint cells_between(GridPoint from, GridPoint to) { return {to.x - from.x, to.y - from.y}; }

/// Isometric runs are diagonals, each cut to the range. This widens them all to the widest.
void span_diagonals(WalkFormula& formula, const CellWalk& walk, GridPoint corner) {
  // Along a diagonal x + y stays the same, and x - y grows by two a cell.
  int first_sum = INT_MAX;
  int last_sum = INT_MIN;
  int least = INT_MAX;
  int most = INT_MIN;
  for (std::int64_t index = 0; index < walk.run_count(); ++index) {
    const CellRun run = walk.run(index);
    if (run.count == 0) continue;
    const auto [x, y] = cells_between(corner, run.first);
    first_sum = std::min(first_sum, x + y);
    last_sum = x + y;
    least = std::min(least, x - y);
    most = std::max(most, x - y + 2 * (run.count - 1));
  }
  if (last_sum < first_sum) return;

  const auto start_of = [least](int sum) {
    const int x = (sum + least + 1) >> 1;
    return GridPoint{x, sum - x};
  };
  formula.first = start_of(first_sum);
  formula.step = {1, -1};
  formula.odd_run = cells_between(formula.first, start_of(first_sum + 1));
  formula.two_runs = {1, 1};
  formula.run_length = (most - least) / 2 + 1;
  formula.run_count = last_sum + 1 - first_sum;
}

}  // namespace

WalkFormula::WalkFormula(const CellWalk& walk, Orientation orientation) {
  const GridPoint corner{walk.range().x, walk.range().y};
  if (orientation == Orientation::isometric) {
    span_diagonals(*this, walk, corner);
    return;
  }
  const CellRun even = walk.run(0);
  const CellRun odd = walk.run(1);
  first = cells_between(corner, even.first);
  step = even.step;
  odd_run = cells_between(even.first, odd.first);
  two_runs = cells_between(even.first, walk.run(2).first);
  run_length = std::max(even.count, odd.count);
  run_count = static_cast<int>(walk.run_count());
}

}  // namespace calque::detail::gl
