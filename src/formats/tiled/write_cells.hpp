#pragma once

#include "formats/saving.hpp"

namespace calque::detail::tiled {

/// How a file encodes a layer's cells.
struct CellEncoding {
  std::string encoding = "csv";  ///< Empty means one XML element for each cell.
  std::string compression = {};
  Size chunk = {16, 16};  ///< In an infinite map.
};

/// Finds out how a tile layer of the file is encoded, in either syntax.
CellEncoding encoding_of(const Tree& layer);
/// Gives a tile layer these global ids: in chunks if the map is infinite, and else over its size.
void write_cells(Tree& layer, const CellStore& gids, const CellEncoding& encoding, Saving& saving);

}  // namespace calque::detail::tiled
