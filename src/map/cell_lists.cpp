#include "map/cell_lists.hpp"

#include <cmath>

#include "core/tileset_data.hpp"

namespace calque::detail {

void LooseTile::add_to(SpriteLayer& sprites, std::span<const MapTileset> tilesets,
                       const TileAnimations& animations) const {
  const Tile* tile = data_of(tilesets[static_cast<std::size_t>(cell.tileset)].tiles).find(cell.id);
  if (tile == nullptr) return;
  const SpriteId sprite = sprites.add_sprite(box);
  sprites.set_sprite_animation(sprite, animations.of(cell, tilesets));
  sprites.set_sprite_flip(sprite, cell.flip);
  sprites.set_sprite_tint(sprite,
                          {255, 255, 255, static_cast<std::uint8_t>(std::lround(alpha * 255))});
  sprites.set_sprite_sort_offset(sprite, tile->sort_offset);
  if (degrees != 0) sprites.set_sprite_rotation(sprite, degrees);
}

void CellLists::assign(GridPoint cell, std::span<const PlacedTile> list) {
  if (list.empty() && at(cell).empty()) return;
  Chunk& chunk = chunks_[chunk_around(cell)].edit();
  const std::size_t index = slot(cell);
  const auto place = [&](std::size_t which) {
    return chunk.tiles.begin() + static_cast<std::ptrdiff_t>(chunk.starts[which]);
  };
  const std::ptrdiff_t growth = std::ssize(list) - (place(index + 1) - place(index));
  if (growth > 0) {
    chunk.tiles.insert(place(index + 1), list.begin(), list.begin() + growth);
  } else {
    chunk.tiles.erase(place(index + 1) + growth, place(index + 1));
  }
  std::ranges::copy(list, place(index));
  for (std::uint32_t& start : std::span(chunk.starts).subspan(index + 1)) {
    start += static_cast<std::uint32_t>(growth);
  }
  if (chunk.tiles.empty()) chunks_.erase(chunk_around(cell));
}

}  // namespace calque::detail
