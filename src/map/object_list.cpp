#include "map/object_list.hpp"

#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/tileset_data.hpp"
#include "map/map_data.hpp"

namespace calque::detail {

namespace {

using Field = ObjectList::Field;

void require_drawable(const MapObject& object) {
  if (!std::isfinite(object.shape.rotation) || std::isnan(object.opacity)) {
    fail(ErrorCode::invalid_argument, "an object's rotation or opacity is NaN or infinite");
  }
  const Box& box = object.shape.box;
  if (!object.tile && !object.text) return;
  require_within(box.position(), layer_bits, "a drawn object's position");
  require_within({box.right(), box.bottom()}, layer_bits, "a drawn object's corner");
  require_extent({box.width, box.height}, "a drawn object's size");
}

const std::string& text_of(const MapObject& object, Field field) {
  if (field == Field::id) return object.id;
  return field == Field::name ? object.name : object.class_name;
}

std::size_t field_hash(Field field, std::string_view text) {
  return std::hash<std::string_view>()(text) + static_cast<std::size_t>(field);
}

/// The squares of the first level are 256 px, and each level's are four times as wide. This gives
/// the side as a power of two of a Coord's steps.
int square_shift(std::size_t level) { return 16 + 2 * static_cast<int>(level); }

std::size_t level_for(const Box& bounds) {
  std::size_t level = 0;
  while (std::max(bounds.width, bounds.height).steps() >> square_shift(level) > 0) ++level;
  return level;
}

std::array<std::int64_t, 3> square_key(std::size_t level, Point corner, std::int64_t serial) {
  const int shift = square_shift(level);
  return {corner.y.steps() >> shift, corner.x.steps() >> shift, serial};
}

}  // namespace

Box tile_box(const MapObject& object, const Tile& tile) {
  if (!tile.keep_aspect) return object.shape.box;
  Size picture = tile.source.size();
  if (has_flip(object.tile->flip, Flip::diagonal)) std::swap(picture.width, picture.height);
  return fitted(picture, object.shape.box);
}

Box ObjectList::Drawn::drawn_bounds() const {
  const Shape& shape = item->stored.object.shape;
  return turned_bounds(shape.box, shape.rotation);
}

void ObjectList::Drawn::add_to(SpriteLayer& sprites, std::span<const MapTileset> tilesets,
                               const TileAnimations& animations) const {
  const MapObject& object = item->stored.object;
  const SpriteId sprite = sprites.add_sprite(object.shape.box);
  const Property& own_offset = object.properties["sort_offset"];
  Coord sort_offset =
      own_offset.has_value() ? pixels_of(object.properties, "sort_offset").value_or(0) : 0;
  if (object.tile) {
    const Tileset& tileset = tilesets[static_cast<std::size_t>(object.tile->tileset)].tiles;
    const Tile* tile = data_of(tileset).find(object.tile->id);
    if (tile == nullptr) return;
    sprites.set_sprite_animation(sprite, animations.of(*object.tile, tilesets));
    sprites.set_sprite_location(sprite, tile_box(object, *tile));
    sprites.set_sprite_flip(sprite, static_cast<Flip>(static_cast<int>(object.tile->flip) & 7));
    // The tile's own offset has its group's in it, which is what an object inherits too.
    if (!own_offset.has_value() ||
        own_offset == tileset.tile_info(object.tile->id).properties["sort_offset"]) {
      sort_offset = tile->sort_offset;
    }
  } else {
    sprites.set_sprite_image(sprite, item->stored.text);
  }
  const auto alpha = std::lround(255 * std::clamp(object.opacity, 0.0, 1.0));
  sprites.set_sprite_tint(sprite, {255, 255, 255, static_cast<std::uint8_t>(alpha)});
  if (object.shape.rotation != 0) sprites.set_sprite_rotation(sprite, object.shape.rotation);
  sprites.set_sprite_sort_offset(sprite, sort_offset);
}

const ObjectList::Item* ObjectList::first_with(
    Field field, std::string_view text, const std::function<bool(const Item&)>& accept) const {
  const std::size_t hash = field_hash(field, text);
  const Item* found = nullptr;
  by_text_.scan({hash, 0}, [&](const auto& entry) {
    if (entry.key.first != hash) return false;
    const Item& one = item(entry.key.second);
    if (text_of(one.stored.object, field) == text && (!accept || accept(one))) found = &one;
    return found == nullptr;
  });
  return found;
}

const StoredObject* ObjectList::find(const std::string& id) const {
  const Item* found = first_with(Field::id, id, {});
  return found != nullptr ? &found->stored : nullptr;
}

void ObjectList::for_each_with(Field field, std::string_view text,
                               const std::function<bool(const StoredObject&)>& visit) const {
  first_with(field, text, [&](const Item& one) { return !visit(one.stored); });
}

std::vector<ObjectList::Serial> ObjectList::serials_in(const Box& area) const {
  std::vector<Serial> serials;
  for (std::size_t level = 0; level < by_place_.size(); ++level) {
    // An object reaches at most one square past the one that it starts in.
    auto low = square_key(level, area.position(), 0);
    --low[0];
    --low[1];
    by_place_[level].scan_area(low, square_key(level, {area.right(), area.bottom()}, 0),
                               [&](const Squares::Entry& entry) {
                                 if (touch(entry.value, area)) serials.push_back(entry.key[2]);
                               });
  }
  std::ranges::sort(serials);
  return serials;
}

void ObjectList::put(StoredObject stored) {
  require_drawable(stored.object);
  const Item* old = first_with(Field::id, stored.object.id, {});
  Shared<Item> shared;
  Item& now = shared.edit();
  now.bounds = stored.object.shape.bounds();
  now.stored = std::move(stored);
  now.serial = old != nullptr ? old->serial : next_serial_++;
  if (old == nullptr) ++count_;
  reindex(old, &now);
  items_[now.serial] = shared;
}

void ObjectList::remove(const std::string& id) {
  const Item* old = first_with(Field::id, id, {});
  const Serial serial = old->serial;
  reindex(old, nullptr);
  items_.erase(serial);
  --count_;
}

void ObjectList::reindex(const Item* old, const Item* now) {
  for (const Field field : {Field::id, Field::name, Field::class_name}) {
    const auto text = [&](const Item* one) {
      return one != nullptr ? std::string_view(text_of(one->stored.object, field)) : "";
    };
    if (text(old) == text(now)) continue;
    if (!text(old).empty()) by_text_.erase({field_hash(field, text(old)), old->serial});
    if (!text(now).empty()) by_text_[{field_hash(field, text(now)), now->serial}] = true;
  }
  if (old != nullptr) {
    const std::size_t level = level_for(old->bounds);
    by_place_[level].erase(square_key(level, old->bounds.position(), old->serial));
  }
  if (now != nullptr) {
    const std::size_t level = level_for(now->bounds);
    by_place_.resize(std::max(by_place_.size(), level + 1));
    by_place_[level][square_key(level, now->bounds.position(), now->serial)] = now->bounds;
  }
  redraw(old, now);
}

void ObjectList::redraw(const Item* old, const Item* now) {
  const auto key = [&](const Item* one) -> std::optional<std::pair<Coord, Serial>> {
    if (one == nullptr) return {};
    const MapObject& object = one->stored.object;
    if (!object.visible || (!object.tile && one->stored.text.empty())) return {};
    return std::pair(top_down_ ? object.position().y : Coord(), one->serial);
  };
  const auto before = key(old);
  const auto after = key(now);
  if (before && before != after) sprites_.erase(*before);
  if (after) sprites_.put(*after, {Shared<Item>::share(*now)});
}

void ObjectList::set_top_down(bool top_down) {
  if (std::exchange(top_down_, top_down) == top_down) return;
  sprites_.clear();
  items_.scan(0, [&](const auto& entry) {
    redraw(nullptr, entry.value.get());
    return true;
  });
}

}  // namespace calque::detail
