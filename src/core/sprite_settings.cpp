// What can be set on a sprite.
#include <algorithm>

#include "core/angles.hpp"
#include "core/rects.hpp"
#include "core/sprite_layer_data.hpp"
#include "core/tileset_data.hpp"

namespace calque {

using namespace detail;

namespace {

[[noreturn]] void refuse_sprite(const SpriteLayerData& layer, std::int64_t index) {
  if (static_cast<std::uint64_t>(index) >= layer.count) {
    fail(ErrorCode::out_of_range, "the sprite index {} is out of range: the layer has {} sprites",
         index, layer.count);
  }
  fail(ErrorCode::out_of_range, "sprite {} was removed", index);
}

std::int32_t narrow_steps(Coord value) { return static_cast<std::int32_t>(value.steps()); }

/// Whether the box is one that `require_sprite_location` takes, without a branch for each number.
bool fits_record(const Box& box) {
  constexpr std::int64_t limit = Coord::steps_per_pixel << layer_bits;
  const std::int64_t position = (box.x.steps() + limit) | (box.y.steps() + limit);
  return ((position >> 1 | box.width.steps() | box.height.steps()) & -limit) == 0;
}

void store_location(SpriteRecord& record, const Box& location) {
  record.x = narrow_steps(location.x);
  record.y = narrow_steps(location.y);
  record.width = narrow_steps(location.width);
  record.height = narrow_steps(location.height);
}

/// Renderers turn every sprite about its centre, so a pivot becomes a move of the record's box.
void apply_pivot(SpriteRecord& record, const SpriteExtras& given) {
  const auto kept_in_range = [](Coord value) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(value.steps(), INT32_MIN, INT32_MAX));
  };
  const Box size = record.location();
  const Box box = moved_for_pivot({given.position.x, given.position.y, size.width, size.height},
                                  given.pivot, record.degrees);
  record.x = kept_in_range(box.x);
  record.y = kept_in_range(box.y);
  record.sort_offset = kept_in_range(given.sort_offset + given.position.y - box.y);
}

[[gnu::noinline]] void move_pivoted(SpriteLayerData& layer, std::size_t index, Point position) {
  SpriteExtras& extras = layer.edit_extras(index);
  extras.position = position;
  apply_pivot(layer.edit_record(index), extras);
}

inline void set_location(SpriteLayerData& layer, std::size_t index, SpriteRecord& record,
                         const Box& location) {
  if (!fits_record(location)) [[unlikely]]
    require_sprite_location(location);
  store_location(record, location);
  if (record.has_pivot) [[unlikely]]
    move_pivoted(layer, index, location.position());
}

void set_rotation(const SpriteLayerData& layer, std::size_t index, SpriteRecord& record,
                  double degrees) {
  record.degrees = wrapped_degrees(degrees, "a sprite's rotation");
  if (record.has_pivot) apply_pivot(record, layer.extras(index));
}

void set_tiles(SpriteLayerData& layer, std::size_t index, const Rect& tiles) {
  layer.require_on_sheet(index, tiles);
  layer.set_picture(index, PictureSource::sheet).tiles = SmallRect::from(tiles);
  Size& used = layer.tiles_used;
  used = {std::max(used.width, tiles.right()), std::max(used.height, tiles.bottom())};
}

const OwnPicture* own_picture(const SpriteLayerData& layer, std::size_t index) {
  if (layer.record(index).picture != PictureSource::own) return nullptr;
  return &layer.page_of(index).own[index % SpritePage::size];
}

/// Calls `set(index, record, value)` for the sprites from `first` on, a page at a time.
template <class Value, class Set>
void set_each(SpriteLayerData& layer, std::size_t first, std::span<const Value> values, Set set) {
  for (std::size_t done = 0; done < values.size();) {
    const std::size_t slot = (first + done) % SpritePage::size;
    SpriteRecord* record = &layer.edit_page_of(first + done).records[slot];
    const std::size_t end = std::min(values.size(), done + SpritePage::size - slot);
    for (; done < end; ++done, ++record) {
      if (record->picture == PictureSource::removed) [[unlikely]] {
        refuse_sprite(layer, static_cast<std::int64_t>(first + done));
      }
      set(first + done, *record, values[done]);
    }
  }
}

}  // namespace

bool SpriteLayer::has_sprite(SpriteId sprite) const {
  if (static_cast<std::uint64_t>(sprite.index_) >= data_->count) return false;
  const SpriteRecord& record = data_->record(static_cast<std::size_t>(sprite.index_));
  return record.picture != PictureSource::removed &&
         (sprite.serial_ == 0 || sprite.serial_ - 1 == record.generation);
}

std::size_t SpriteLayer::index_of(SpriteId sprite) const {
  if (!has_sprite(sprite)) [[unlikely]]
    refuse_sprite(*data_, sprite.index_);
  return static_cast<std::size_t>(sprite.index_);
}

// Pictures.

void SpriteLayer::set_sprite_texture(SpriteId sprite, const Rect& tiles) {
  const std::size_t index = index_of(sprite);
  set_tiles(data_.edit(), index, tiles);
}

void SpriteLayer::set_sprite_texture(SpriteId sprite, const std::optional<Rect>& tiles) {
  if (tiles) return set_sprite_texture(sprite, *tiles);
  const std::size_t index = index_of(sprite);
  data_.edit().set_picture(index, PictureSource::disabled);
}

std::optional<Rect> SpriteLayer::sprite_texture(SpriteId sprite) const {
  const SpriteRecord& record = data_->record(index_of(sprite));
  return record.picture == PictureSource::sheet ? std::optional(record.tiles.rect()) : std::nullopt;
}

void SpriteLayer::set_sprite_image(SpriteId sprite, const Image& image, const Rect& source) {
  set_sprite_animation(sprite, Animation({Pose{image, source}}));
}

std::optional<SpriteLayer::Picture> SpriteLayer::sprite_image(SpriteId sprite) const {
  const OwnPicture* own = own_picture(*data_, index_of(sprite));
  if (own == nullptr || own->animation->poses.size() != 1) return std::nullopt;
  return Picture{own->animation->poses[0].image, own->animation->poses[0].source};
}

void SpriteLayer::set_sprite_tile(SpriteId sprite, const Tileset& tileset, int id) {
  set_sprite_animation(sprite, tile_animation(tileset, id));
  data_.edit().edit_extras(index_of(sprite)).tile = {tileset, id};
}

std::optional<SpriteLayer::TileRef> SpriteLayer::sprite_tile(SpriteId sprite) const {
  return data_->extras(index_of(sprite)).tile;
}

void SpriteLayer::set_sprite_animation(SpriteId sprite, const Animation& animation,
                                       double start_time) {
  const OwnPicture own{Access::data(animation), to_micros(start_time, "an animation's start time")};
  const std::size_t index = index_of(sprite);
  data_.edit().set_picture(index, own.animation ? PictureSource::own : PictureSource::disabled,
                           own);
}

Animation SpriteLayer::sprite_animation(SpriteId sprite) const {
  Animation animation;
  if (const OwnPicture* own = own_picture(*data_, index_of(sprite)))
    Access::data(animation) = own->animation;
  return animation;
}

double SpriteLayer::sprite_start_time(SpriteId sprite) const {
  const OwnPicture* own = own_picture(*data_, index_of(sprite));
  return own != nullptr ? static_cast<double>(own->start) / 1e6 : 0;
}

// Placement.

[[gnu::flatten]] void SpriteLayer::set_sprite_location(SpriteId sprite, const Box& location) {
  const std::size_t index = index_of(sprite);
  SpriteLayerData& data = data_.edit();
  set_location(data, index, data.edit_record(index), location);
}

Box SpriteLayer::sprite_location(SpriteId sprite) const {
  const std::size_t index = index_of(sprite);
  const Box box = data_->record(index).location();
  return data_->record(index).has_pivot ? box.moved(data_->extras(index).position - box.position())
                                        : box;
}

void SpriteLayer::set_sprite_visible(SpriteId sprite, bool visible) {
  const std::size_t index = index_of(sprite);
  if (data_->record(index).hidden == visible) data_.edit().edit_record(index).hidden = !visible;
}

bool SpriteLayer::sprite_visible(SpriteId sprite) const {
  return !data_->record(index_of(sprite)).hidden;
}

void SpriteLayer::set_sprite_flip(SpriteId sprite, Flip flip) {
  if (flip >= Flip::turn_120) {
    fail(ErrorCode::invalid_argument, "Flip::turn_120 is for cells: use set_sprite_rotation");
  }
  const std::size_t index = index_of(sprite);
  data_.edit().edit_record(index).flip = flip;
}

Flip SpriteLayer::sprite_flip(SpriteId sprite) const {
  return data_->record(index_of(sprite)).flip;
}

void SpriteLayer::set_sprite_rotation(SpriteId sprite, double degrees) {
  const std::size_t index = index_of(sprite);
  SpriteLayerData& data = data_.edit();
  set_rotation(data, index, data.edit_record(index), degrees);
}

double SpriteLayer::sprite_rotation(SpriteId sprite) const {
  return data_->record(index_of(sprite)).degrees;
}

void SpriteLayer::set_sprite_pivot(SpriteId sprite, Point pivot) {
  set_sprite_pivot(sprite, std::optional(pivot));
}

void SpriteLayer::set_sprite_pivot(SpriteId sprite, const std::optional<Point>& pivot) {
  if (pivot) require_within(*pivot, layer_bits, "a sprite's pivot");
  const Box location = sprite_location(sprite);
  const Coord sort_offset = sprite_sort_offset(sprite);
  const std::size_t index = index_of(sprite);
  SpriteLayerData& data = data_.edit();
  if (pivot) data.edit_extras(index).pivot = *pivot;
  data.edit_record(index).has_pivot = pivot.has_value();
  set_sprite_location(sprite, location);
  set_sprite_sort_offset(sprite, sort_offset);
}

std::optional<Point> SpriteLayer::sprite_pivot(SpriteId sprite) const {
  const std::size_t index = index_of(sprite);
  return data_->record(index).has_pivot ? std::optional(data_->extras(index).pivot) : std::nullopt;
}

void SpriteLayer::set_sprite_sort_offset(SpriteId sprite, Coord offset) {
  require_within({0, offset}, layer_bits, "a sprite's sort offset");
  const std::size_t index = index_of(sprite);
  SpriteLayerData& data = data_.edit();
  SpriteRecord& record = data.edit_record(index);
  record.sort_offset = narrow_steps(offset);
  if (!record.has_pivot) return;
  data.edit_extras(index).sort_offset = offset;
  apply_pivot(record, data.extras(index));
}

Coord SpriteLayer::sprite_sort_offset(SpriteId sprite) const {
  const std::size_t index = index_of(sprite);
  const SpriteRecord& record = data_->record(index);
  return record.has_pivot ? data_->extras(index).sort_offset
                          : Coord::from_steps(record.sort_offset);
}

// Colours.

void SpriteLayer::set_sprite_tint(SpriteId sprite, Color tint) {
  const std::size_t index = index_of(sprite);
  data_.edit().edit_record(index).tint = pack_straight(tint);
}

Color SpriteLayer::sprite_tint(SpriteId sprite) const {
  return unpack_straight(data_->record(index_of(sprite)).tint);
}

void SpriteLayer::set_sprite_flash(SpriteId sprite, Color flash) {
  const std::size_t index = index_of(sprite);
  data_.edit().edit_record(index).flash = pack_straight(flash);
}

Color SpriteLayer::sprite_flash(SpriteId sprite) const {
  return unpack_straight(data_->record(index_of(sprite)).flash);
}

void SpriteLayer::set_sprite_effect(SpriteId sprite, const Effect& effect) {
  const std::size_t index = index_of(sprite);
  if (data_->extras(index).effect == effect) return;
  SpriteLayerData& data = data_.edit();
  data.edit_extras(index).effect = effect;
  data.edit_page_of(index).has_effects = true;
}

Effect SpriteLayer::sprite_effect(SpriteId sprite) const {
  return data_->extras(index_of(sprite)).effect;
}

// Many at once.

void SpriteLayer::set_sprites(int first, const Batch& batch) {
  const std::array sizes{batch.locations.size(), batch.positions.size(), batch.textures.size(),
                         batch.tints.size(), batch.rotations.size()};
  const std::size_t count = std::ranges::max(sizes);
  if (std::ranges::any_of(sizes,
                          [count](std::size_t size) { return size != 0 && size != count; })) {
    fail(ErrorCode::invalid_argument, "the lists of a batch of sprites differ in length");
  }
  const auto start = static_cast<std::size_t>(first);
  if (first < 0 || start > data_->count || count > data_->count - start) {
    fail(ErrorCode::out_of_range, "{} sprites from the index {} do not fit a layer of {}", count,
         first, data_->count);
  }
  if (count == 0) return;

  SpriteLayerData& data = data_.edit();
  set_each(data, start, batch.locations, [&](std::size_t i, SpriteRecord& record, const Box& box) {
    set_location(data, i, record, box);
  });
  set_each(data, start, batch.positions, [&](std::size_t i, SpriteRecord& record, Point at) {
    set_location(data, i, record,
                 {at.x, at.y, Coord::from_steps(record.width), Coord::from_steps(record.height)});
  });
  set_each(data, start, batch.textures,
           [&](std::size_t i, SpriteRecord&, const Rect& tiles) { set_tiles(data, i, tiles); });
  set_each(data, start, batch.tints, [](std::size_t, SpriteRecord& record, Color tint) {
    record.tint = pack_straight(tint);
  });
  set_each(data, start, batch.rotations, [&](std::size_t i, SpriteRecord& record, double degrees) {
    set_rotation(data, i, record, degrees);
  });
}

}  // namespace calque
