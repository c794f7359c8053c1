#pragma once

#include <unordered_map>
#include <vector>

#include "core/tile_layer_data.hpp"
#include "gl/atlas.hpp"
#include "gl/programs.hpp"

namespace calque::detail::gl {

/// What a shader finds in the atlas for a cell.
enum class TileFormat {
  pixels,    ///< For Shader::tile_grid: the tile as it lies in its cell, flipped already.
  instance,  ///< For Shader::tile_quads: a QuadInstance that places the tile from the cell's
             ///< corner.
};

/// The picture of each kind of cell that one layer has shown. It stays where it is when a tile's
/// animation moves on, so that costs one small upload however many cells show the tile.
class TileCache {
 public:
  TileCache(Atlas& atlas, const TileLayerData& layer, TileFormat format)
      : atlas_(&atlas), tileset_list_(layer.tileset_list), format_(format) {}

  const Shared<TilesetList>& tileset_list() const { return tileset_list_; }
  /// The features that its instances need of a shader.
  const ShaderVariant& features() const { return features_; }

  /// Brings the animated tiles to this time. Pictures that are added later show it too.
  void animate(const TileLayerData& layer, Micros time);
  /// The number of the atlas texel where the picture for a cell starts. An empty cell has one too.
  std::int32_t find(const TileLayerData& layer, CellWord word);

 private:
  struct Picture {
    Allocation place;
    Allocation image;  ///< What a QuadInstance refers to.
    const Tile* tile = nullptr;
  };

  void write(const TileLayerData& layer, CellWord word, const Tile* tile, Picture& picture);
  void write_pixels(const Tile* tile, Flip flip, const Rect& to);

  Atlas* atlas_;
  Shared<TilesetList> tileset_list_;
  TileFormat format_;
  Micros time_ = 0;
  ShaderVariant features_{.shader = Shader::tile_quads};
  std::unordered_map<CellWord, Picture> pictures_;
  std::vector<CellWord> animated_;
  std::vector<Pixel> scratch_;
};

}  // namespace calque::detail::gl
