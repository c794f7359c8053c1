#include "formats/tiled/grid.hpp"

#include <cmath>

#include "core/layout.hpp"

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
  } else if (grid.orientation == Orientation::oblique) {
    grid.skew = {map["skewx"].pixels(), map["skewy"].pixels()};
  }
  map.blame([&] {
    grid.origin = origin_for(grid, map["height"].count());
    require_valid(grid);
  });
  return grid;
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
