#include "formats/tiled/grid.hpp"

#include <cmath>

#include "core/layout.hpp"
#include "core/outline.hpp"
#include "core/reach.hpp"

namespace calque::detail::tiled {

Grid read_grid(const Node& map) {
  Grid grid;
  const auto side = [&](std::string_view name) {
    return static_cast<int>(map[name].required().whole(1, 65535, 0));
  };
  grid.cell_size = {side("tilewidth"), side("tileheight")};
  if (const Node orientation = map["orientation"]) {
    const auto known = orientation.choice<Orientation>(
        {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
    if (!known) orientation.reject_value("orthogonal, isometric, staggered, hexagonal or oblique");
    grid.orientation = *known;
  }
  grid.order = map["renderorder"]
                   .choice<RenderOrder>({"right-down", "right-up", "left-down", "left-up"})
                   .value_or(grid.order);
  const bool even = map["staggerindex"].text() == "even";
  if (map["staggeraxis"].text() == "x") {
    grid.stagger = even ? Stagger::even_columns : Stagger::odd_columns;
  } else if (even) {
    grid.stagger = Stagger::even_rows;
  }

  if (grid.orientation == Orientation::hexagonal) {
    grid.hex_side = map["hexsidelength"].count();
  } else if (grid.orientation == Orientation::isometric) {
    const std::int64_t width = grid.cell_size.width;
    grid.origin.x = map.blame([&] { return Coord(map["height"].count() * width / 2 - width / 2); });
  } else if (grid.orientation == Orientation::oblique) {
    grid.skew = {map["skewx"].pixels(), map["skewy"].pixels()};
    grid.origin.x = grid.skew.x;  // a tile stands on the bottom-left corner of its cell
  }
  map.blame([&] { require_valid(grid); });
  return grid;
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
        require_within(corner, far_reach, "the map's corner");
        points.push_back(corner);
      }
    }
  }
  // With odd cell sizes, Tiled drops the half pixels.
  const Box box = box_around(points);
  const auto whole = [](Coord value) { return Coord(value.steps() / Coord::steps_per_pixel); };
  return {whole(box.x), whole(box.y), whole(box.width), whole(box.height)};
}

Point odd_isometric_shift(const Grid& grid, const Rect& cells, Point margin) {
  const double width = grid.cell_size.width;
  const double height = grid.cell_size.height;
  const double step_x = std::floor(width / 2);
  const double step_y = std::floor(height / 2);
  const Rect chunks = whole_chunks(cells);
  const double left = (1.0 * chunks.x - chunks.bottom()) * width / 2 - margin.x.pixels();
  const double top = (1.0 * chunks.x + chunks.y) * height / 2 - margin.y.pixels();

  // The bottom-left corner of the cell that Tiled starts from, as `left` is: from the map's tip.
  const double column = std::floor(top / height + left / width);
  const double row = std::floor(top / height - left / width);
  const double start_x = (column - row) * width / 2 - step_x;
  const double start_y = (column + row) * height / 2 + height;

  // Every other row is half a pixel out. The middle of the two errors rounds to each of them.
  const double x = start_x + grid.origin.x.pixels() + step_x;
  const double way = left - start_x < step_x ? -1 : 1;
  const double error = std::trunc(x) - x;
  const double next_error = std::trunc(x + way * step_x) - (x + way * width / 2);
  return {(error + next_error) / 2, start_y - top > step_y ? height / 2 - step_y : 0};
}

}  // namespace calque::detail::tiled
