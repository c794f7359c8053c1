#include "core/layout.hpp"

#include <algorithm>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"

namespace calque {

namespace detail {

namespace {

constexpr std::int64_t pixel_steps = Coord::steps_per_pixel;

/// A staggered grid is a hexagonal one whose sides have no length. Tiled rounds the slanted parts
/// down to whole pixels, which makes odd sizes one pixel smaller.
void stagger(Layout& layout, const Grid& grid) {
  const bool columns =
      grid.stagger == Stagger::odd_columns || grid.stagger == Stagger::even_columns;
  const bool odd = grid.stagger == Stagger::odd_columns || grid.stagger == Stagger::odd_rows;
  const int side = grid.orientation == Orientation::hexagonal ? grid.hex_side : 0;
  const std::int64_t side_x = columns ? side * pixel_steps : 0;
  const std::int64_t side_y = columns ? 0 : side * pixel_steps;
  const std::int64_t slant_x = (layout.size.x - side_x) / (2 * pixel_steps) * pixel_steps;
  const std::int64_t slant_y = (layout.size.y - side_y) / (2 * pixel_steps) * pixel_steps;

  layout.size = {2 * slant_x + side_x, 2 * slant_y + side_y};
  layout.per_column = {columns ? slant_x + side_x : layout.size.x, 0};
  layout.per_row = {0, columns ? layout.size.y : slant_y + side_y};
  layout.shift = columns ? Layout::Steps{0, slant_y} : Layout::Steps{slant_x, 0};
  layout.shifts_columns = columns;
  layout.shifted_parity = odd ? 1 : 0;
}

}  // namespace

Layout::Layout(const Grid& grid)
    : origin{grid.origin.x.steps(), grid.origin.y.steps()},
      size{grid.cell_size.width * pixel_steps, grid.cell_size.height * pixel_steps} {
  per_column = {size.x, 0};
  per_row = {0, size.y};
  switch (grid.orientation) {
    case Orientation::orthogonal:
      break;
    case Orientation::isometric:
      per_column = {size.x / 2, size.y / 2};
      per_row = {-size.x / 2, size.y / 2};
      break;
    case Orientation::oblique:
      per_column.y = grid.skew.y.steps();
      per_row.x = grid.skew.x.steps();
      break;
    case Orientation::staggered:
    case Orientation::hexagonal:
      stagger(*this, grid);
      break;
  }
}

void require_valid(const Grid& grid) {
  const auto [width, height] = grid.cell_size;
  if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
    fail(ErrorCode::invalid_argument, "a cell cannot be {} x {} pixels: each side is from 1 to {}",
         width, height, max_image_side);
  }
  if (grid.hex_side < 0 || grid.hex_side > max_image_side) {
    fail(ErrorCode::invalid_argument, "a hexagon's side cannot be {} pixels", grid.hex_side);
  }
  require_within(grid.origin, world_bits, "a grid's origin");
  require_within(grid.skew, 16, "a grid's skew");
  const Layout layout(grid);
  if (layout.per_column.x * layout.per_row.y == layout.per_column.y * layout.per_row.x) {
    fail(ErrorCode::invalid_argument, "a grid of {} x {} pixels puts all its cells on one line",
         width, height);
  }
}

}  // namespace detail

Box Grid::cell_box(GridPoint cell) const {
  const detail::Layout layout(*this);
  const Point corner = layout.corner(cell);
  return {corner.x, corner.y, layout.width(), layout.height()};
}

}  // namespace calque
