#pragma once

#include <vector>

#include "core/tile_layer_data.hpp"
#include "map/map_data.hpp"

namespace calque::detail::collision {

/// A tile's collision shapes, in its own pixels. LDtk has no editor for them, so a tile with none
/// may give one in the property `collision_polygon`, as "0,16 16,0 16,16".
std::vector<Shape> shapes_of(const MapData& map, const TileInfo& info);

/// Takes a collision shape from a tile's pixels to where that tile is drawn.
Shape place_shape(Shape shape, const Tile& tile, const TilePlacement& placement);

}  // namespace calque::detail::collision
