#pragma once

#include "formats/tiled/tileset_list.hpp"

namespace calque::detail::tiled {

/// Writes the differences between the objects as `loaded` and as they are `now` into a layer.
void write_objects(Tree& layer, const ObjectList& loaded, const ObjectList& now,
                   TilesetList& tilesets, Describer& describer);

/// Makes tile objects of a layer's tiles that are off its grid, or with `all` of every tile.
std::vector<Tree> tiles_as_objects(const LayerContent& content, bool all, TilesetList& tilesets,
                                   Describer& describer);

}  // namespace calque::detail::tiled
