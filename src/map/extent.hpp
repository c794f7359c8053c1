#pragma once

#include <calque/grid.hpp>

// Where a map's cells lie. Built maps follow Tiled, so that they come back the same from a file.
namespace calque::detail {

/// The origin of a grid with this many rows.
Point origin_for(const Grid& grid, int rows);

/// The blocks of 16 x 16 that hold these cells: the extent of an infinite map.
Rect whole_chunks(const Rect& cells);

/// The box that Tiled gives to an area of cells.
Box bounds_of(const Grid& grid, const Rect& cells);

}  // namespace calque::detail
