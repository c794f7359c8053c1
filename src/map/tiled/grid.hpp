#pragma once

#include <calque/grid.hpp>

#include "map/document.hpp"

namespace calque::detail::tiled {

Grid read_grid(const Node& map);

/// The blocks of 16 x 16 that hold these cells: the extent of an infinite map.
Rect whole_chunks(const Rect& cells);

/// The box that Tiled gives to an area of cells.
Box bounds_of(const Grid& grid, const Rect& cells);

}  // namespace calque::detail::tiled
