// Which sprites a layer has. sprite_settings.cpp has what can be set on each.
#include <algorithm>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/rects.hpp"
#include "core/sprite_layer_data.hpp"

namespace calque {

using namespace detail;

namespace {

void chain_removed(SpriteLayerData& layer, std::size_t index) {
  SpriteRecord& record = layer.edit_record(index);
  record.picture = PictureSource::removed;
  record.x = std::exchange(layer.first_removed, static_cast<std::int32_t>(index));
}

void resize_page(SpritePage& page, std::size_t count, std::uint32_t generation) {
  page.records.resize(count, {.tiles = {}, .generation = generation});
  if (!page.own.empty()) page.own.resize(count);
  if (page.extras && page.extras->slots.size() > count) page.extras.edit().slots.resize(count);
}

void grow(SpriteLayerData& layer, std::size_t wanted) {
  Shared<SpritePage> blank;  // whole new pages share this one until they are edited
  while (layer.count < wanted) {
    const std::size_t had = layer.count % SpritePage::size;
    const std::size_t count = std::min(SpritePage::size, had + wanted - layer.count);
    if (had == 0 && count == SpritePage::size && blank) {
      layer.pages.push_back(blank);
    } else {
      if (had == 0) layer.pages.emplace_back();
      resize_page(layer.pages.back().edit(), count, layer.fresh_generation);
      if (had == 0) blank = layer.pages.back();
    }
    layer.count += count - had;
  }
}

void shrink(SpriteLayerData& layer, std::size_t wanted) {
  for (std::size_t i = wanted; i < layer.count; ++i) {
    layer.fresh_generation = std::max(layer.fresh_generation, layer.record(i).generation + 1);
  }
  layer.pages.resize((wanted + SpritePage::size - 1) / SpritePage::size);
  if (const std::size_t rest = wanted % SpritePage::size)
    resize_page(layer.pages.back().edit(), rest, 0);
  layer.count = wanted;

  if (std::exchange(layer.first_removed, -1) < 0) return;
  for (std::size_t i = 0; i < wanted; ++i) {
    if (layer.record(i).picture == PictureSource::removed) chain_removed(layer, i);
  }
}

/// After a change of sheet or tile size, so that draws need not look at every sprite again.
void measure_tiles_used(SpriteLayerData& layer) {
  const Size available = layer.sheet_tiles();
  Size& used = layer.tiles_used;
  if (used.width <= available.width && used.height <= available.height) return;
  used = {};
  for (std::size_t i = 0; i < layer.count; ++i) {
    if (layer.record(i).picture != PictureSource::sheet) continue;
    const Rect tiles = layer.record(i).tiles.rect();
    used = {std::max(used.width, tiles.right()), std::max(used.height, tiles.bottom())};
  }
}

}  // namespace

SpriteExtras& SpriteLayerData::edit_extras(std::size_t index) {
  SpritePage& page = edit_page_of(index);
  std::vector<SpriteExtras>& slots = page.extras.edit().slots;
  slots.resize(page.records.size());
  return slots[index % SpritePage::size];
}

SpriteRecord& SpriteLayerData::set_picture(std::size_t index, PictureSource source,
                                           const OwnPicture& own) {
  SpritePage& page = edit_page_of(index);
  const std::size_t slot = index % SpritePage::size;
  if (source == PictureSource::own) page.own.resize(page.records.size());
  if (!page.own.empty()) page.own[slot] = own;
  if (page.extras && page.extras_of(slot).tile) edit_extras(index).tile.reset();
  page.records[slot].picture = source;
  return page.records[slot];
}

void SpriteLayerData::require_on_sheet(std::size_t index, const Rect& tiles) const {
  if (sheet.empty()) {
    fail(ErrorCode::wrong_state, "sprite {} shows tiles, but its layer has no texture", index);
  }
  const Size available = sheet_tiles();
  if (!encloses(whole(available), tiles)) {
    fail(ErrorCode::out_of_range,
         "sprite {}: the tiles ({}, {}, {}, {}) are outside a sheet of {} x {} tiles", index,
         tiles.x, tiles.y, tiles.width, tiles.height, available.width, available.height);
  }
}

void SpriteLayerData::require_sprites_on_sheet() const {
  const Size available = sheet_tiles();
  if (tiles_used.width <= available.width && tiles_used.height <= available.height) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (record(i).picture == PictureSource::sheet) require_on_sheet(i, record(i).tiles.rect());
  }
}

SpriteLayer::SpriteLayer() : data_(Shared<SpriteLayerData>::make()) {}

void SpriteLayer::set_tile_size(Size size) {
  if (size.width <= 0 || size.height <= 0) {
    fail(ErrorCode::invalid_argument, "a tile size of {} x {} is not positive", size.width,
         size.height);
  }
  data_.edit().tile_size = size;
  measure_tiles_used(data_.edit());
}

int SpriteLayer::tile_width() const { return data_->tile_size.width; }
int SpriteLayer::tile_height() const { return data_->tile_size.height; }

void SpriteLayer::set_texture(const Image& sheet) {
  data_.edit().sheet = sheet;
  measure_tiles_used(data_.edit());
}

const Image& SpriteLayer::texture() const { return data_->sheet; }
int SpriteLayer::texture_width() const { return data_->sheet_tiles().width; }
int SpriteLayer::texture_height() const { return data_->sheet_tiles().height; }

void SpriteLayer::set_sprite_count(int count) {
  if (count < 0) fail(ErrorCode::invalid_argument, "a sprite count of {} is negative", count);
  const auto wanted = static_cast<std::size_t>(count);
  if (wanted > data_->count) grow(data_.edit(), wanted);
  if (wanted < data_->count) shrink(data_.edit(), wanted);
}

int SpriteLayer::sprite_count() const { return static_cast<int>(data_->count); }

SpriteId SpriteLayer::add_sprite(const Box& location) {
  require_sprite_location(location);
  SpriteId sprite = data_->first_removed >= 0 ? data_->first_removed : sprite_count();
  const auto index = static_cast<std::size_t>(sprite.index_);
  SpriteLayerData& data = data_.edit();
  if (index == data.count) {
    grow(data, index + 1);
  } else {
    data.first_removed = data.set_picture(index, PictureSource::disabled).x;
  }
  sprite.serial_ = data.record(index).generation + std::uint64_t{1};
  set_sprite_location(sprite, location);
  return sprite;
}

void SpriteLayer::remove_sprite(SpriteId sprite) {
  const std::size_t index = index_of(sprite);
  SpriteLayerData& data = data_.edit();
  if (data.extras(index).effect) data.edit_extras(index).effect = {};
  SpriteRecord& record = data.set_picture(index, PictureSource::disabled);
  record = {.tiles = {}, .generation = record.generation + 1};
  chain_removed(data, index);
}

}  // namespace calque
