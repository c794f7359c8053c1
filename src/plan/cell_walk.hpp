#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/rects.hpp"
#include "core/tile_layer_data.hpp"

// Finds the cells of a layer that can show in an area, in the order that Tiled draws them.
namespace calque::detail {

/// Cells in a straight line.
struct CellRun {
  GridPoint first;
  GridPoint step;
  int count = 0;
};

/// The runs that cross an area: rows, half rows or diagonals, as the grid has it.
class CellWalk {
 public:
  /// `area` is in the layer's coordinates.
  CellWalk(const TileLayerData& layer, const Box& area);

  /// In cells: holds every run.
  const Rect& range() const { return range_; }
  std::int64_t run_count() const { return run_count_; }
  CellRun run(std::int64_t index) const;

  /// Whether the runs would cross so much emptiness that `gather` is quicker.
  bool sparse() const;
  /// The filled cells of the range, in the order of the runs.
  std::vector<GridPoint> gather() const;

 private:
  const TileLayerData* layer_;
  Rect range_;
  std::int64_t run_count_ = 0;
  // An isometric run is a diagonal x + y, along which x - y grows.
  std::int64_t first_sum_ = 0;
  std::int64_t least_difference_ = 0;
  std::int64_t most_difference_ = 0;
};

/// Calls `visit(GridPoint, CellWord)` for each filled cell that may show in `area`.
template <class Visit>
void for_each_cell(const TileLayerData& layer, const Box& area, Visit visit) {
  const CellWalk walk(layer, area);
  CellReader read(layer.cells);
  if (walk.sparse()) [[unlikely]] {
    for (const GridPoint at : walk.gather()) visit(at, read(at));
    return;
  }
  std::array<std::pair<GridPoint, CellWord>, 64> filled;
  for (std::int64_t index = 0; index < walk.run_count(); ++index) {
    auto [at, step, count] = walk.run(index);
    while (count > 0) {
      // A branch on each cell would often be mispredicted, so the filled ones are listed first.
      std::size_t found = 0;
      for (; count > 0 && found < filled.size(); --count, at.x += step.x, at.y += step.y) {
        const CellWord word = read(at);
        filled[found] = {at, word};
        found += word != 0 ? 1 : 0;
      }
      for (std::size_t i = 0; i < found; ++i) visit(filled[i].first, filled[i].second);
    }
  }
}

}  // namespace calque::detail
