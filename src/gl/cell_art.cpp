#include "gl/cell_art.hpp"

#include "gl/instance.hpp"

namespace calque::detail::gl {

namespace {

constexpr int instance_texels = sizeof(Instance) / sizeof(Pixel);

bool is_animated(const Palette& palette, const Cell& cell) {
  const Tile* tile = palette[cell.tileset].find(cell.id);
  return tile != nullptr && !tile->animation.empty();
}

}  // namespace

void CellArt::animate(const TileLayerData& layer, Micros time) {
  if (time == time_) return;
  for (const CellWord word : animated_) {
    Art& art = art_.at(word);
    const Tile* tile = layer.shown(unpack(word), time);
    if (tile != art.tile) write(layer, word, tile, art);
  }
  time_ = time;
}

std::int32_t CellArt::find(const TileLayerData& layer, CellWord word) {
  auto found = art_.find(word);
  if (found == art_.end()) {
    Art art;
    art.plot =
        atlas_->reserve(form_ == ArtForm::pixels ? layer.grid.cell_size : Size{instance_texels, 1});
    write(layer, word, word != 0 ? layer.shown(unpack(word), time_) : nullptr, art);
    found = art_.emplace(word, std::move(art)).first;
    if (word != 0 && is_animated(*palette_, unpack(word))) animated_.push_back(word);
  }
  const Rect& plot = *found->second.plot;
  return plot.y * atlas_->side() + plot.x;
}

void CellArt::write(const TileLayerData& layer, CellWord word, const Tile* tile, Art& art) {
  const auto [box, flip, degrees] =
      tile != nullptr ? layer.place(*tile, unpack(word).flip) : TilePlacement{};
  if (form_ == ArtForm::pixels) {
    write_pixels(tile, flip, *art.plot);
  } else {
    Instance instance;
    if (tile != nullptr) {
      const ImageData* image = data_of(tile->image);
      art.image = atlas_->plot_of(*image);
      instance = {{image, SmallRect::from(tile->source), box, opaque_white, flip, degrees},
                  *art.image};
      turned_ |= degrees != 0;
    }
    atlas_->write(*art.plot, &instance, instance_texels);
  }
  art.tile = tile;
}

void CellArt::write_pixels(const Tile* tile, Flip flip, const Rect& to) {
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
  atlas_->write(to, scratch_.data(), to.width);
}

}  // namespace calque::detail::gl
