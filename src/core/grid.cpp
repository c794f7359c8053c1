#include <algorithm>
#include <array>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/layout.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

using Steps = Layout::Steps;

bool is_staggered(const Grid& grid) {
  return grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
}

Point to_point(Steps steps) { return {Coord::from_steps(steps.x), Coord::from_steps(steps.y)}; }

/// Far-off points share the outermost cell, which leaves room for arithmetic on the result.
int cell_number(double value) {
  return static_cast<int>(std::clamp(std::floor(value), -0x1p30 + 4, 0x1p30 - 4));
}

/// From a cell's box to the corner where its parallelogram starts.
Point first_corner(const Layout& layout) { return to_point({-layout.per_row.x, 0}); }

/// A staggered layout seen so that it is rows that are shifted.
struct Rows {
  explicit Rows(const Layout& layout)
      : transposed(layout.shifts_columns),
        size(upright(layout.size)),
        pitch(transposed ? layout.per_column.x : layout.per_row.y),
        slant(size.y - pitch),
        parity(layout.shifted_parity) {}

  /// To this view, or back from it.
  template <class Pair>
  Pair upright(Pair pair) const {
    return transposed ? Pair{pair.y, pair.x} : pair;
  }
  int shifted(std::int64_t row) const { return (row & 1) == parity ? 1 : 0; }

  /// Transposing mirrors, so the order is reversed to stay clockwise.
  template <class Pair>
  std::vector<Pair> clockwise(std::vector<Pair> pairs) const {
    for (Pair& pair : pairs) pair = upright(pair);
    if (transposed) std::ranges::reverse(pairs);
    return pairs;
  }

  bool transposed;
  Steps size;
  std::int64_t pitch;
  std::int64_t slant;  ///< The height of a cell's pointed top.
  int parity;
};

GridPoint staggered_cell_at(const Layout& layout, Steps from_origin) {
  const Rows rows(layout);
  const Steps point = rows.upright(from_origin);
  const std::int64_t half = rows.size.x / 2;
  const auto x_in = [&](std::int64_t row) { return point.x - rows.shifted(row) * half; };

  std::int64_t row = floor_div(point.y, rows.pitch);
  const std::int64_t across = x_in(row) - floor_div(x_in(row), rows.size.x) * rows.size.x;
  const std::int64_t down = point.y - row * rows.pitch;
  if (down * half < std::abs(across - half) * rows.slant) --row;  // beside the pointed top
  return rows.upright(GridPoint{cell_number(static_cast<double>(floor_div(x_in(row), rows.size.x))),
                                cell_number(static_cast<double>(row))});
}

}  // namespace

std::vector<Point> Grid::cell_outline(GridPoint cell) const {
  const Layout layout(*this);
  std::vector<Point> corners;
  if (is_staggered(*this)) {
    const Rows rows(layout);
    const auto [width, height] = rows.size;
    corners = {to_point({width / 2, 0}),      to_point({width, rows.slant}),
               to_point({width, rows.pitch}), to_point({width / 2, height}),
               to_point({0, rows.pitch}),     to_point({0, rows.slant})};
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    corners = rows.clockwise(corners);
  } else {
    const Point first = first_corner(layout);
    const Point column = to_point(layout.per_column);
    const Point row = to_point(layout.per_row);
    corners = {first, first + column, first + column + row, first + row};
  }
  for (Point& corner : corners) corner += layout.corner(cell);
  return corners;
}

GridPoint Grid::cell_at(Point point) const {
  require_valid(*this);
  const Layout layout(*this);
  point -= origin;
  if (is_staggered(*this)) return staggered_cell_at(layout, {point.x.steps(), point.y.steps()});

  point -= first_corner(layout);
  const auto cross = [](Point a, Point b) {
    return a.x.pixels() * b.y.pixels() - a.y.pixels() * b.x.pixels();
  };
  const Point column = to_point(layout.per_column);
  const Point row = to_point(layout.per_row);
  return {cell_number(cross(point, row) / cross(column, row)),
          cell_number(cross(column, point) / cross(column, row))};
}

std::vector<GridPoint> Grid::neighbors(GridPoint cell, bool corners) const {
  if (!within(cell.x, world_bits) || !within(cell.y, world_bits)) {
    fail(ErrorCode::out_of_range, "cell ({}, {}) is beyond 2^30 cells", cell.x, cell.y);
  }
  const Rows rows{Layout(*this)};
  const int right = rows.shifted(rows.upright(cell).y);
  // Clockwise, with those that share a side at the odd positions.
  using Ring = std::array<GridPoint, 8>;
  const Ring ring =
      is_staggered(*this)
          ? Ring{{{0, -2},
                  {right, -1},
                  {1, 0},
                  {right, 1},
                  {0, 2},
                  {right - 1, 1},
                  {-1, 0},
                  {right - 1, -1}}}
          : Ring{{{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};

  std::vector<GridPoint> cells;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const bool wanted = orientation == Orientation::hexagonal ? i % 4 != 0 : corners || i % 2 == 1;
    if (wanted) cells.push_back(ring[i]);
  }
  cells = rows.clockwise(cells);
  for (GridPoint& next : cells) next = {cell.x + next.x, cell.y + next.y};
  return cells;
}

}  // namespace calque
