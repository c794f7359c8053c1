#include "map/extent.hpp"

#include "core/coord_limits.hpp"
#include "core/outline.hpp"

namespace calque::detail {

Point origin_for(const Grid& grid, int rows) {
  const std::int64_t width = grid.cell_size.width;
  if (grid.orientation == Orientation::isometric) return {rows * width / 2 - width / 2, 0};
  // On an oblique grid, a tile stands on the bottom-left corner of its cell.
  return {grid.orientation == Orientation::oblique ? grid.skew.x : Coord(), 0};
}

Rect whole_chunks(const Rect& cells) {
  if (cells.empty()) return {0, 0, 1, 1};
  const int x = cells.x & ~15;
  const int y = cells.y & ~15;
  return {x, y, ((cells.right() + 15) & ~15) - x, ((cells.bottom() + 15) & ~15) - y};
}

Box bounds_of(const Grid& grid, const Rect& cells) {
  if (cells.empty()) return {};
  // The outermost two rows and columns, as every other one may be shifted.
  std::vector<Point> points;
  for (const int x : {0, 1, cells.width - 2, cells.width - 1}) {
    for (const int y : {0, 1, cells.height - 2, cells.height - 1}) {
      if (x < 0 || y < 0 || x >= cells.width || y >= cells.height) continue;
      for (const Point corner : grid.cell_outline({cells.x + x, cells.y + y})) {
        require_within(corner, world_bits, "the map's corner");
        points.push_back(corner);
      }
    }
  }
  // With odd cell sizes, Tiled drops the half pixels.
  const Box box = box_around(points);
  const auto whole = [](Coord value) { return Coord(value.steps() / Coord::steps_per_pixel); };
  return {whole(box.x), whole(box.y), whole(box.width), whole(box.height)};
}

}  // namespace calque::detail
