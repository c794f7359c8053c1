#pragma once

#include <calque/grid.hpp>
#include <cstdint>

namespace calque::detail {

/// Every Grid as one formula, in steps of 1/256 px:
///
///     corner(x, y) = origin + x * per_column + y * per_row + (shifted(x, y) ? shift : 0)
struct Layout {
  struct Steps {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

  Steps origin;
  Steps per_column;
  Steps per_row;
  Steps shift;
  Steps size;  ///< Of a cell's box.
  bool shifts_columns = false;
  int shifted_parity = 1;

  Layout() = default;
  explicit Layout(const Grid& grid);

  bool shifted(GridPoint cell) const {
    return ((shifts_columns ? cell.x : cell.y) & 1) == shifted_parity;
  }

  /// The top-left corner of the cell's box.
  Point corner(GridPoint cell) const {
    const std::int64_t half = shifted(cell) ? 1 : 0;
    return {
        Coord::from_steps(origin.x + cell.x * per_column.x + cell.y * per_row.x + half * shift.x),
        Coord::from_steps(origin.y + cell.x * per_column.y + cell.y * per_row.y + half * shift.y)};
  }

  Coord width() const { return Coord::from_steps(size.x); }
  Coord height() const { return Coord::from_steps(size.y); }
};

/// Throws unless cells can be laid out on this grid.
void require_valid(const Grid& grid);

}  // namespace calque::detail
