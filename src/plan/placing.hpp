#pragma once

#include <optional>

#include "plan/quad.hpp"

// What each sprite, cell and picture shows, and where in its layer.
namespace calque::detail {

/// From the straight alpha of a SpriteRecord, where nearly every word is the default.
constexpr Pixel premultiplied_unless(std::uint32_t usual, std::uint32_t word) {
  return word == usual ? word : scaled(word | 0xFF000000, alpha_of(word));
}

/// What sprite `slot` of a page shows at this time, if anything. Its effect is not applied.
inline std::optional<Placed> place_sprite(const SpriteLayerData& layer, const SpritePage& page,
                                          std::size_t slot, Micros time) {
  const SpriteRecord& sprite = page.records[slot];
  if (sprite.hidden) return std::nullopt;
  Placed placed{nullptr,
                {},
                sprite.location(),
                premultiplied_unless(opaque_white, sprite.tint),
                sprite.flip,
                sprite.degrees,
                premultiplied_unless(0, sprite.flash)};
  if (sprite.picture == PictureSource::sheet) [[likely]] {
    const auto [width, height] = layer.tile_size;
    placed.image = data_of(layer.sheet);
    placed.source = SmallRect::from({sprite.tiles.x * width, sprite.tiles.y * height,
                                     sprite.tiles.width * width, sprite.tiles.height * height});
  } else if (sprite.picture == PictureSource::own) {
    const Pose& pose = page.own[slot].animation->pose_at(time - page.own[slot].start);
    placed.image = data_of(pose.image);
    placed.source = SmallRect::from(pose.source);
  }
  return placed.image != nullptr ? std::optional(placed) : std::nullopt;
}

/// Null for a sprite with no effect of its own.
inline const EffectData* effect_of_sprite(const SpritePage& page, std::size_t slot) {
  return page.has_effects ? data_of(page.extras_of(slot).effect) : nullptr;
}

/// What a filled cell shows at this time, if anything.
inline std::optional<Placed> place_cell(const TileLayerData& layer, GridPoint at, CellWord word,
                                        Micros time) {
  const Cell cell = unpack(word);
  const Tile* tile = layer.shown(cell, time);
  if (tile == nullptr) return std::nullopt;
  const auto [box, flip, degrees] = layer.place(*tile, cell.flip);
  return Placed{data_of(tile->image),
                SmallRect::from(tile->source),
                box.moved(layer.layout.corner(at)),
                opaque_white,
                flip,
                degrees};
}

/// The y by which a filled cell sorts: where something that stands in it meets the ground. That is
/// the bottom of a square cell, and the centre of a diamond or a hexagon.
inline Coord sort_y(const TileLayerData& layer, GridPoint at, CellWord word) {
  const Orientation shape = layer.grid.orientation;
  const bool square = shape == Orientation::orthogonal || shape == Orientation::oblique;
  const Cell cell = unpack(word);
  return layer.layout.corner(at).y + Coord::from_steps(layer.layout.size.y / (square ? 1 : 2)) +
         (*layer.tileset_list)[cell.tileset].find(cell.id)->sort_offset;
}

inline Placed place_picture(const LonePicture& picture) {
  const auto& [box, flip, degrees] = picture.placement;
  return {picture.image.get(), picture.source, box, picture.tint, flip, degrees};
}

/// With no image: a Plan has that.
inline Placed place_frame(const InnerFrame& inner) {
  const auto& [box, flip, degrees] = inner.placement;
  return {nullptr, SmallRect::from(whole(inner.frame->size)), box, opaque_white, flip, degrees};
}

/// A box of a tile layer that holds every cell which can show on these pixels of a draw, once
/// its effect has made its tiles larger.
Box cells_in_view(const TileLayerData& layer, const DrawState& state, const Rect& pixels);

}  // namespace calque::detail
