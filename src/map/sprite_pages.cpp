#include "map/sprite_pages.hpp"

#include "core/tileset_data.hpp"

namespace calque::detail {

// The copy starts empty: copying would cost an edit more than making the few it needs again.
TileAnimations::TileAnimations(const TileAnimations& /*other*/) {}

Animation TileAnimations::of(const Cell& cell, std::span<const MapTileset> tilesets) const {
  const Tileset& tileset = tilesets[static_cast<std::size_t>(cell.tileset)].tiles;
  if (cell.id >= tileset.tile_count()) return {};
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = made_.try_emplace({cell.tileset, cell.id});
  if (is_new) found->second = tile_animation(tileset, cell.id);
  return found->second;
}

Box turned_bounds(const Box& box, double degrees) {
  return degrees == 0 ? box : box.grown(std::max(box.width, box.height));
}

}  // namespace calque::detail
