#pragma once

#include <calque/grid.hpp>

#include "formats/document.hpp"

namespace calque::detail::tiled {

Grid read_grid(const Node& map);

/// The blocks of 16 x 16 that hold these cells: the extent of an infinite map.
Rect whole_chunks(const Rect& cells);

/// The box that Tiled gives to an area of cells.
Box bounds_of(const Grid& grid, const Rect& cells);

/// How far Tiled moves a layer's tiles on an isometric grid with cells of an odd size. It steps
/// from row to row by whole pixels, starting from the top-left corner of the area that it paints:
/// the box around the chunks of `cells`, grown by `margin`.
Point odd_isometric_shift(const Grid& grid, const Rect& cells, Point margin);

}  // namespace calque::detail::tiled
