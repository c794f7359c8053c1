#pragma once

#include <cstdint>
#include <span>

#include "core/frame_data.hpp"
#include "plan/reused.hpp"

namespace calque::detail {

/// One column or row of cells.
struct Strip {
  int cell = 0;
  int start = 0;
  int length = 0;

  int end() const { return start + length; }
};

/// One axis of a TileBatch.
struct BatchAxis {
  /// In order, with no gaps and none empty: in device pixels, or in texels if it is enlarged.
  Reused<Strip> strips;
  /// If it is enlarged: the texel under each device pixel, from the start of the batch's area.
  Reused<std::int32_t> texels;

  /// The strips that meet [from, to), which is not empty and lies within them.
  std::span<const Strip> between(int from, int to) const;
};

struct BatchLayer {
  const TileLayerData* tiles = nullptr;
  const DrawState* state = nullptr;
  /// From ArtNumbers. Layers with the same number show the same stamp for the same cell.
  std::uint64_t art = 0;
};

/// Tile layers that follow one another and whose tiles all fill the same cells on the screen. They
/// are painted together, cell by cell, so hidden tiles cost nothing and a pixel is stored once.
struct TileBatch {
  Reused<BatchLayer> layers;
  Rect area;  ///< In device pixels.
  /// Whether it is composed at the tiles' own size, then enlarged. All layers pick the same texel
  /// for a pixel, so the result is the same; but nothing other than the background may be beneath.
  bool enlarged = false;
  BatchAxis columns;
  BatchAxis rows;

  /// Whether a draw can be part of a batch at all.
  static bool suits(const Draw& draw);
  /// Whether a suitable draw can be the next layer of this one.
  bool accepts(const Draw& draw) const;
  /// Once the layers are known: lays out those cells that meet `view`.
  void lay_out(const Rect& view, bool on_background);
};

/// The device pixels that a regular layer's cells may cover, within its clip.
Rect covered_area(const TileLayerData& layer, const DrawState& state);

}  // namespace calque::detail
