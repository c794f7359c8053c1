#pragma once

#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <cstdint>
#include <vector>

namespace calque::detail {

/// How many of a layer's cells show a tile that is not exactly its cell, by the box that it covers.
/// Counting lets a layer become quick again when the last large tile goes.
struct IrregularTiles : Counted {
  struct Kind {
    Box box;  ///< From the cell's corner.
    std::int64_t cells = 0;
  };
  std::vector<Kind> kinds;  ///< Sorted by box, and none without a cell.

  /// `cells` is negative for those that go. Returns whether a kind came or went.
  bool count(const Box& box, std::int64_t cells);
};

}  // namespace calque::detail
