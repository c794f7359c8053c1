#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "core/reach.hpp"
#include "core/rects.hpp"
#include "core/sprite_layer_data.hpp"
#include "core/tileset_data.hpp"

namespace calque {

using namespace detail;

namespace {

SpritePage& edit_page(Shared<SpriteLayerData>& layer, std::size_t index) {
  return layer.edit().pages[index / SpritePage::size].edit();
}

SpriteRecord& edit_record(Shared<SpriteLayerData>& layer, std::size_t index) {
  return edit_page(layer, index).records[index % SpritePage::size];
}

SpriteRecord& set_look(Shared<SpriteLayerData>& layer, std::size_t index, Look look,
                       const OwnLook& own = {}) {
  SpritePage& page = edit_page(layer, index);
  if (look == Look::own) page.own.resize(SpritePage::size);
  if (!page.own.empty()) page.own[index % SpritePage::size] = own;
  SpriteRecord& record = page.records[index % SpritePage::size];
  record.look = look;
  return record;
}

/// Back to a new sprite's state, under which no earlier handle works.
SpriteRecord& retire(Shared<SpriteLayerData>& layer, std::size_t index) {
  SpriteRecord& record = set_look(layer, index, Look::disabled);
  record = {.tiles = {}, .reuses = static_cast<std::uint16_t>(record.reuses + 1)};
  return record;
}

void chain_removed(Shared<SpriteLayerData>& layer, std::size_t index) {
  SpriteRecord& record = edit_record(layer, index);
  record.look = Look::removed;
  record.x = std::exchange(layer.edit().first_removed, static_cast<std::int32_t>(index));
}

void require_on_sheet(const SpriteLayerData& layer, std::size_t index, const Rect& tiles) {
  if (layer.sheet.empty()) {
    fail(ErrorCode::wrong_state, "sprite {} shows tiles, but its layer has no texture", index);
  }
  const Size sheet = layer.sheet_tiles();
  if (!encloses(whole(sheet), tiles)) {
    fail(ErrorCode::out_of_range,
         "sprite {}: the tiles ({}, {}, {}, {}) are outside a sheet of {} x {} tiles", index,
         tiles.x, tiles.y, tiles.width, tiles.height, sheet.width, sheet.height);
  }
}

void require_location(const Box& location) {
  require_within(location.position(), near_reach, "a sprite's position");
  require_extent({location.width, location.height}, "a sprite's size");
}

std::int32_t narrow_steps(Coord value) { return static_cast<std::int32_t>(value.steps()); }

}  // namespace

void SpriteLayerData::require_sprites_on_sheet() const {
  const Size available = sheet_tiles();
  if (tiles_used.width <= available.width && tiles_used.height <= available.height) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (record(i).look == Look::sheet) require_on_sheet(*this, i, record(i).tiles.rect());
  }
}

SpriteLayer::SpriteLayer() : data_(Shared<SpriteLayerData>::make()) {}

void SpriteLayer::set_tile_size(Size size) {
  if (size.width <= 0 || size.height <= 0) {
    fail(ErrorCode::invalid_argument, "a tile size of {} x {} is not positive", size.width,
         size.height);
  }
  data_.edit().tile_size = size;
}

int SpriteLayer::tile_width() const { return data_->tile_size.width; }
int SpriteLayer::tile_height() const { return data_->tile_size.height; }

void SpriteLayer::set_texture(const Image& sheet) { data_.edit().sheet = sheet; }
const Image& SpriteLayer::texture() const { return data_->sheet; }
int SpriteLayer::texture_width() const { return data_->sheet_tiles().width; }
int SpriteLayer::texture_height() const { return data_->sheet_tiles().height; }

void SpriteLayer::set_sprite_count(int count) {
  if (count < 0) fail(ErrorCode::invalid_argument, "a sprite count of {} is negative", count);
  const auto wanted = static_cast<std::size_t>(count);
  const std::size_t pages = (wanted + SpritePage::size - 1) / SpritePage::size;
  SpriteLayerData& data = data_.edit();
  const std::size_t before = data.count;
  data.pages.resize(pages,
                    pages > data.pages.size() ? Shared<SpritePage>::make() : Shared<SpritePage>());
  data.count = wanted;
  if (wanted >= before) return;

  for (std::size_t i = wanted; i < std::min(before, pages * SpritePage::size); ++i)
    retire(data_, i);
  if (std::exchange(data.first_removed, -1) < 0) return;
  for (std::size_t i = 0; i < wanted; ++i) {
    if (data.record(i).look == Look::removed) chain_removed(data_, i);
  }
}

int SpriteLayer::sprite_count() const { return static_cast<int>(data_->count); }

SpriteId SpriteLayer::add_sprite(const Box& location) {
  require_location(location);
  SpriteId sprite = data_->first_removed >= 0 ? data_->first_removed : sprite_count();
  const auto index = static_cast<std::size_t>(sprite.index_);
  if (index == data_->count) {
    set_sprite_count(sprite_count() + 1);
  } else {
    const std::int32_t next = set_look(data_, index, Look::disabled).x;
    data_.edit().first_removed = next;
  }
  sprite.serial_ = data_->record(index).reuses + 1U;
  set_sprite_location(sprite, location);
  return sprite;
}

void SpriteLayer::remove_sprite(SpriteId sprite) {
  const std::size_t index = index_of(sprite);
  retire(data_, index);
  chain_removed(data_, index);
}

bool SpriteLayer::has_sprite(SpriteId sprite) const {
  const auto index = static_cast<std::uint64_t>(sprite.index_);
  if (index >= data_->count) return false;
  const SpriteRecord& record = data_->record(index);
  return record.look != Look::removed &&
         (sprite.serial_ == 0 || sprite.serial_ == record.reuses + 1U);
}

std::size_t SpriteLayer::index_of(SpriteId sprite) const {
  if (has_sprite(sprite)) [[likely]] {
    return static_cast<std::size_t>(sprite.index_);
  }
  if (static_cast<std::uint64_t>(sprite.index_) >= data_->count) {
    fail(ErrorCode::out_of_range, "the sprite index {} is out of range: the layer has {} sprites",
         sprite.index_, data_->count);
  }
  fail(ErrorCode::out_of_range, "sprite {} was removed", sprite.index_);
}

void SpriteLayer::set_sprite_texture(SpriteId sprite, const Rect& tiles) {
  const std::size_t index = index_of(sprite);
  require_on_sheet(*data_, index, tiles);
  set_look(data_, index, Look::sheet).tiles = SmallRect::from(tiles);
  Size& used = data_.edit().tiles_used;
  used = {std::max(used.width, tiles.right()), std::max(used.height, tiles.bottom())};
}

void SpriteLayer::set_sprite_texture(SpriteId sprite, const std::optional<Rect>& tiles) {
  if (tiles) {
    set_sprite_texture(sprite, *tiles);
  } else {
    set_look(data_, index_of(sprite), Look::disabled);
  }
}

std::optional<Rect> SpriteLayer::sprite_texture(SpriteId sprite) const {
  const SpriteRecord& record = data_->record(index_of(sprite));
  return record.look == Look::sheet ? std::optional(record.tiles.rect()) : std::nullopt;
}

void SpriteLayer::set_sprite_image(SpriteId sprite, const Image& image, const Rect& source) {
  set_sprite_animation(sprite, Animation({Pose{image, source}}));
}

void SpriteLayer::set_sprite_tile(SpriteId sprite, const Tileset& tileset, int id) {
  set_sprite_animation(sprite, tile_animation(tileset, id));
}

void SpriteLayer::set_sprite_animation(SpriteId sprite, const Animation& animation,
                                       double start_time) {
  const OwnLook own{Access::data(animation), to_micros(start_time, "an animation's start time")};
  set_look(data_, index_of(sprite), own.animation ? Look::own : Look::disabled, own);
}

[[gnu::flatten]] void SpriteLayer::set_sprite_location(SpriteId sprite, const Box& location) {
  const std::size_t index = index_of(sprite);
  require_location(location);
  SpriteRecord& record = edit_record(data_, index);
  record.x = narrow_steps(location.x);
  record.y = narrow_steps(location.y);
  record.width = narrow_steps(location.width);
  record.height = narrow_steps(location.height);
}

Box SpriteLayer::sprite_location(SpriteId sprite) const {
  return data_->record(index_of(sprite)).location();
}

void SpriteLayer::set_sprite_flip(SpriteId sprite, Flip flip) {
  if (flip >= Flip::turn_120) {
    fail(ErrorCode::invalid_argument, "Flip::turn_120 is for cells: use set_sprite_rotation");
  }
  edit_record(data_, index_of(sprite)).flip = flip;
}

void SpriteLayer::set_sprite_tint(SpriteId sprite, Color tint) {
  edit_record(data_, index_of(sprite)).tint = premultiply(tint);
}

void SpriteLayer::set_sprite_rotation(SpriteId sprite, double degrees) {
  if (!std::isfinite(degrees)) {
    fail(ErrorCode::invalid_argument, "a sprite's rotation is NaN or infinite");
  }
  const auto turn = static_cast<float>(std::fmod(std::fmod(degrees, 360) + 360, 360));
  edit_record(data_, index_of(sprite)).degrees = turn < 360 ? turn : 0;
}

void SpriteLayer::set_sprite_sort_offset(SpriteId sprite, Coord offset) {
  require_within({0, offset}, near_reach, "a sprite's sort offset");
  edit_record(data_, index_of(sprite)).sort_offset = narrow_steps(offset);
}

}  // namespace calque
