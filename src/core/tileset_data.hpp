#pragma once

#include <calque/tileset.hpp>
#include <map>
#include <vector>

#include "core/access.hpp"
#include "core/timeline.hpp"

namespace calque::detail {

struct TilesetData : Counted {
  Size tile_size;
  std::vector<Tile> tiles;            ///< By id, each with an explicit source.
  std::map<int, Timeline> timelines;  ///< Of the animated tiles, by id.
  std::map<int, TileInfo> infos;      ///< Of the tiles that were given one, by id.
  std::vector<Terrain> terrains;
  std::vector<Tileset::TerrainSet> terrain_sets;
  Tileset::Transforms transforms;

  /// Null for an id that this tileset lacks.
  const Tile* find(int id) const {
    return static_cast<std::size_t>(id) < tiles.size() ? &tiles[static_cast<std::size_t>(id)]
                                                       : nullptr;
  }

  /// The tile that stands in for `id` at this time, or null.
  const Tile* shown(int id, Micros time) const {
    const Tile* tile = find(id);
    if (tile == nullptr || tile->animation.empty()) return tile;
    return find(tile->animation[timelines.at(id).step_at(time, true)].id);
  }
};

/// A tile as a sprite shows it: one pose, unless it is animated.
Animation tile_animation(const Tileset& tileset, int id);

/// The largest box of a picture's proportions that is centred in `box`.
Box fitted(Size picture, const Box& box);

inline const TilesetData& data_of(const Tileset& tileset) { return *Access::data(tileset); }

}  // namespace calque::detail
