#pragma once

#include <unordered_map>
#include <vector>

#include "core/tile_layer_data.hpp"
#include "gl/atlas.hpp"

namespace calque::detail::gl {

/// What a shader finds in the atlas for a cell.
enum class PictureForm {
  pixels,    ///< The tile as it lies in its cell, flipped already: for the grid shader.
  instance,  ///< An Instance that places the tile from the cell's corner: for the shader of tile
             ///< quads.
};

/// The picture of each kind of cell that one layer has shown. It stays where it is when a tile's
/// animation moves on, so that costs one small upload however many cells show the tile.
class CellPictures {
 public:
  CellPictures(Atlas& atlas, const TileLayerData& layer, PictureForm form)
      : atlas_(&atlas), palette_(layer.palette), form_(form) {}

  const Shared<Palette>& palette() const { return palette_; }
  /// Whether any Instance is rotated.
  bool turned() const { return turned_; }

  /// Brings the animated tiles to this time, which new picture then has too.
  void animate(const TileLayerData& layer, Micros time);
  /// The number of the atlas texel where the picture for a cell starts. Empty cells have picture
  /// too.
  std::int32_t find(const TileLayerData& layer, CellWord word);

 private:
  struct Picture {
    Allocation place;
    Allocation image;  ///< What an Instance refers to.
    const Tile* tile = nullptr;
  };

  void write(const TileLayerData& layer, CellWord word, const Tile* tile, Picture& picture);
  void write_pixels(const Tile* tile, Flip flip, const Rect& to);

  Atlas* atlas_;
  Shared<Palette> palette_;
  PictureForm form_;
  Micros time_ = 0;
  bool turned_ = false;
  std::unordered_map<CellWord, Picture> pictures_;
  std::vector<CellWord> animated_;
  std::vector<Pixel> scratch_;
};

}  // namespace calque::detail::gl
