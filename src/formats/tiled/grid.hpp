#pragma once

#include <calque/grid.hpp>

#include "formats/document.hpp"
#include "map/extent.hpp"

namespace calque::detail::tiled {

Grid read_grid(const Node& map);

/// How far Tiled moves a layer's tiles on an isometric grid with cells of an odd size. It steps
/// from row to row by whole pixels, starting from the top-left corner of the area that it paints:
/// the box around the chunks of `cells`, grown by `margin`.
Point odd_isometric_shift(const Grid& grid, const Rect& cells, Point margin);

}  // namespace calque::detail::tiled
