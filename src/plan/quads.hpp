#pragma once

#include <algorithm>
#include <optional>

#include "plan/cell_walk.hpp"
#include "plan/quad.hpp"

// From a draw to its quads.
namespace calque::detail {

/// What sprite `slot` of a page shows at this time, if anything.
inline std::optional<Placed> place_sprite(const SpriteLayerData& layer, const SpritePage& page,
                                          std::size_t slot, Micros time) {
  const SpriteRecord& sprite = page.records[slot];
  Placed placed{nullptr, {}, sprite.location(), sprite.tint, sprite.flip, sprite.degrees};
  if (sprite.look == Look::sheet) [[likely]] {
    const auto [width, height] = layer.tile_size;
    placed.image = data_of(layer.sheet);
    placed.source = SmallRect::from({sprite.tiles.x * width, sprite.tiles.y * height,
                                     sprite.tiles.width * width, sprite.tiles.height * height});
  } else if (sprite.look == Look::own) {
    const Pose& pose = page.own[slot].animation->pose_at(time - page.own[slot].start);
    placed.image = data_of(pose.image);
    placed.source = SmallRect::from(pose.source);
  }
  return placed.image != nullptr ? std::optional(placed) : std::nullopt;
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
         (*layer.palette)[cell.tileset].find(cell.id)->sort_offset;
}

/// Calls `visit(const Quad&, sort_y)` for each quad of a draw that meets `area`, bottom first.
/// `sort_y()` gives the Coord by which it sorts. Quads are not cut to the draw's clip.
template <class Visit>
void for_each_quad(const Draw& draw, Micros time, Rect area, Visit visit) {
  area = intersect(area, draw.state.clip);
  if (area.empty()) return;
  const auto emit = [&](const std::optional<Placed>& placed, auto sort_key) {
    if (placed)
      project(*placed, draw.state, area, [&](const Quad& quad) { visit(quad, sort_key); });
  };

  if (const TileLayerData* tiles = draw.tiles()) {
    for_each_cell(*tiles, draw.state.projection.box_under(area), [&](GridPoint at, CellWord word) {
      emit(place_cell(*tiles, at, word, time), [&] { return sort_y(*tiles, at, word); });
    });
  } else if (const SpriteLayerData* sprites = draw.sprites()) {
    for (std::size_t first = 0; first < sprites->count; first += SpritePage::size) {
      const SpritePage& page = *sprites->pages[first / SpritePage::size];
      const std::size_t used = std::min(SpritePage::size, sprites->count - first);
      for (std::size_t slot = 0; slot < used; ++slot) {
        emit(place_sprite(*sprites, page, slot, time), [&sprite = page.records[slot]] {
          return sprite.location().bottom() + Coord::from_steps(sprite.sort_offset);
        });
      }
    }
  } else {
    const LonePicture& picture = *draw.picture();
    emit(Placed{picture.image.get(), picture.source, picture.location, picture.tint, Flip::none,
                picture.degrees},
         [&] { return picture.location.bottom(); });
  }
}

}  // namespace calque::detail
