#include "gl/tile_cache.hpp"

#include "gl/quad_instance.hpp"

namespace calque::detail::gl {

namespace {

constexpr int instance_texels = sizeof(QuadInstance) / sizeof(Pixel);

bool is_animated(const TilesetList& tileset_list, const Cell& cell) {
  const Tile* tile = tileset_list[cell.tileset].find(cell.id);
  return tile != nullptr && !tile->animation.empty();
}

}  // namespace

void TileCache::animate(const TileLayerData& layer, Micros time) {
  if (time == time_) return;
  for (const CellWord word : animated_) {
    Picture& picture = pictures_.at(word);
    const Tile* tile = layer.shown(unpack(word), time);
    if (tile != picture.tile) write(layer, word, tile, picture);
  }
  time_ = time;
}

std::int32_t TileCache::find(const TileLayerData& layer, CellWord word) {
  auto found = pictures_.find(word);
  if (found == pictures_.end()) {
    Picture picture;
    picture.place = atlas_->reserve(format_ == TileFormat::pixels ? layer.grid.cell_size
                                                                  : Size{instance_texels, 1});
    write(layer, word, word != 0 ? layer.shown(unpack(word), time_) : nullptr, picture);
    found = pictures_.emplace(word, std::move(picture)).first;
    if (word != 0 && is_animated(*tileset_list_, unpack(word))) animated_.push_back(word);
  }
  const Rect& place = *found->second.place;
  return place.y * atlas_->side() + place.x;
}

void TileCache::write(const TileLayerData& layer, CellWord word, const Tile* tile,
                      Picture& picture) {
  const auto [box, flip, degrees] =
      tile != nullptr ? layer.place(*tile, unpack(word).flip) : TilePlacement{};
  if (format_ == TileFormat::pixels) {
    write_pixels(tile, flip, *picture.place);
  } else {
    QuadInstance instance;
    if (tile != nullptr) {
      const ImageData* image = data_of(tile->image);
      picture.image = atlas_->place_of(*image);
      instance = {{image, SmallRect::from(tile->source), box, opaque_white, flip, degrees},
                  *picture.image};
      features_.include(features_of(instance, *atlas_));
    }
    atlas_->write({picture.place->x, picture.place->y, instance_texels, 1}, &instance);
  }
  picture.tile = tile;
}

void TileCache::write_pixels(const Tile* tile, Flip flip, const Rect& to) {
  scratch_.assign(static_cast<std::size_t>(area(to)), 0);
  Pixel* next = scratch_.data();
  for (int y = 0; tile != nullptr && y < to.height; ++y) {
    for (int x = 0; x < to.width; ++x) {
      int u = has_flip(flip, Flip::horizontal) ? to.width - 1 - x : x;
      int v = has_flip(flip, Flip::vertical) ? to.height - 1 - y : y;
      if (has_flip(flip, Flip::diagonal)) std::swap(u, v);
      *next++ = data_of(tile->image)->row(tile->source.y + v)[tile->source.x + u];
    }
  }
  atlas_->write({to.x, to.y, to.width, to.height}, scratch_.data());
}

}  // namespace calque::detail::gl
