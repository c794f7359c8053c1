#pragma once

#include <map>
#include <span>
#include <vector>

#include "gl/call_list.hpp"
#include "gl/cell_texture.hpp"

namespace calque::detail::gl {

/// Draws tile layers from the CellTextures that it keeps, with one call for each texture.
class TilePainter {
 public:
  TilePainter(Context& gl, Atlas& atlas, CallList& calls) : gl_(gl), atlas_(atlas), calls_(calls) {}

  /// Draws the first of `draws`, a tile layer, and any after it that can share its call. Returns
  /// how many it drew: 0 if the layer is better sent quad by quad, or has to be.
  std::size_t draw(std::span<const Draw> draws, Micros time, const Rect& area);
  /// Frees the textures of layers that are gone or long unused.
  void free_unused();

 private:
  /// Which layers a texture can show: those with these lists of tilesets.
  using Key = std::pair<TileFormat, std::array<const TilesetList*, CellTexture::max_layers>>;
  /// Layers that are drawn twice, as on a split screen, get a texture for each view.
  struct Pool {
    std::vector<CellTexture> all;
    std::size_t in_use = 0;  ///< The first so many, in frame `last_used`.
    FrameNumber last_used = -1;
  };

  bool suits_grid(const Draw& draw, const Rect& area) const;
  bool draw_grid(std::span<const Draw> layers, Micros time, const Rect& area);
  bool draw_quads(const Draw& draw, Micros time, const Rect& area);

  /// A texture that holds the cells of `range`, unless it would be too large.
  const CellTexture* texture_for(std::span<const Draw> layers, TileFormat format, Micros time,
                                 const Rect& range);

  Context& gl_;
  Atlas& atlas_;
  CallList& calls_;
  std::map<Key, Pool> pools_;
};

}  // namespace calque::detail::gl
