#pragma once

#include <calque/geometry.hpp>
#include <vector>

namespace calque {

enum class Orientation { orthogonal, isometric, staggered, hexagonal, oblique };

/// Which rows or columns of a staggered or hexagonal grid are shifted by half a cell.
enum class Stagger { odd_rows, even_rows, odd_columns, even_columns };

/// The order in which cells of an orthogonal or oblique grid are drawn, where tiles overlap.
enum class RenderOrder { right_down, right_up, left_down, left_up };

/// Converts between cells and pixels, in the same way for squares, diamonds and hexagons. The
/// layouts are Tiled's. A TileLayer and a Map each have one.
///
///     const Grid grid = map.grid();
///     const GridPoint clicked = grid.cell_at(camera.to_world(gui.mouse().position()));
///     frame.draw_polygon(grid.cell_outline(clicked), {255, 255, 255});
struct Grid {
  Size cell_size = {16, 16};
  Orientation orientation = Orientation::orthogonal;
  Stagger stagger = Stagger::odd_rows;
  int hex_side = 0;   ///< The length of a hexagon's two sides that face its row or column.
  Point skew = {};    ///< Oblique: how far each row moves in x, and each column in y.
  Point origin = {};  ///< The top-left corner of cell (0, 0)'s box, before any stagger.
  RenderOrder order = RenderOrder::right_down;

  /// The box around a cell. On an oblique grid, the box that its tile stands in.
  Box cell_box(GridPoint cell) const;
  /// The corners of a cell, clockwise: four, or six for a hexagon.
  std::vector<Point> cell_outline(GridPoint cell) const;
  /// The cell whose outline holds a point. For a click, pass `Camera::to_world` of it.
  GridPoint cell_at(Point point) const;
  /// The cells that share a side with this one, clockwise: four, or six for a hexagon. With
  /// `corners`, also those that only share a corner.
  std::vector<GridPoint> neighbors(GridPoint cell, bool corners = false) const;

  friend bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace calque
