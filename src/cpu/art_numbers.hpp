#pragma once

#include <cstdint>
#include <tuple>

#include "cpu/tile_batch.hpp"

namespace calque::detail {

/// Gives a number to everything but the cell that decides which stamp a tile layer shows. A layer
/// keeps its number from frame to frame, until its tilesets, colours or zoom change or one of its
/// tiles animates.
class ArtNumbers {
 public:
  std::uint64_t number(const BatchLayer& layer, bool enlarged, Micros time);
  /// Forgets the numbers that this frame did not use.
  void end_frame();

 private:
  /// The tilesets' address, the cell's width and height, the zoom, tint, flash and filter.
  using Key = std::tuple<std::uintptr_t, int, int, std::int64_t, Pixel, Pixel, Filter>;

  struct Numbered {
    Key key;
    Shared<TilesetList> tilesets;  ///< Held so that their address is not used again.
    Micros time;
    std::uint64_t number;
  };

  Reused<Numbered> previous_;  // sorted by key
  Reused<Numbered> current_;
  std::uint64_t last_number_ = 0;
};

}  // namespace calque::detail
